#include "crash/windows/debuggee.h"

#include <string.h>

#include "formats/pe.h"

#include <psapi.h>
#include <shellapi.h>
#include <winternl.h>

#define PAGE_BYTES 4096
#define PLACE_OF_FOLDER 0x38
#define LARGEST_ENVIRONMENT (1 << 20)
#define LONGEST_PATH 32768

bool debuggee_read(const struct debuggee *debuggee, uint64_t address, void *bytes, size_t length)
{
    return ReadProcessMemory(debuggee->process, (void *)(uintptr_t)address, bytes, length, NULL);
}

uint64_t debuggee_word(const struct debuggee *debuggee, uint64_t address)
{
    uint64_t word = 0;
    return debuggee_read(debuggee, address, &word, sizeof word) ? word : 0;
}

char *debuggee_string(const struct debuggee *debuggee, uint64_t address)
{
    char bytes[PAGE_BYTES + 1] = "";
    size_t in_page = PAGE_BYTES - address % PAGE_BYTES;
    if (!debuggee_read(debuggee, address, bytes, in_page))
        return NULL;
    if (!memchr(bytes, '\0', in_page))
        debuggee_read(debuggee, address + in_page, bytes + in_page, PAGE_BYTES - in_page);
    return must_copy(bytes);
}

static char *path_of(const struct debuggee *debuggee, uint64_t base, HANDLE file)
{
    AUTO_FREE wchar_t *path = must_alloc(LONGEST_PATH + 1, sizeof *path);
    if (!file || !GetFinalPathNameByHandleW(file, path, LONGEST_PATH, 0))
        GetMappedFileNameW(debuggee->process, (void *)(uintptr_t)base, path, LONGEST_PATH);
    return win32_portable_path(path);
}

struct module *debuggee_add_module(struct debuggee *debuggee, uint64_t base, HANDLE file)
{
    struct module *module = must_alloc(1, sizeof *module);
    module->base = base;
    module->path = path_of(debuggee, base, file);
    IMAGE_DOS_HEADER start;
    IMAGE_NT_HEADERS64 headers;
    if (debuggee_read(debuggee, base, &start, sizeof start) &&
        debuggee_read(debuggee, base + (DWORD)start.e_lfanew, &headers, sizeof headers) &&
        headers.OptionalHeader.Magic == IMAGE_NT_OPTIONAL_HDR64_MAGIC) {
        module->size = headers.OptionalHeader.SizeOfImage;
        module->function_table =
            headers.OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_EXCEPTION];
    }
    struct module **end = &debuggee->modules;
    while (*end)
        end = &(*end)->next;
    return *end = module;
}

void debuggee_remove_module(struct debuggee *debuggee, uint64_t base)
{
    struct module **place = &debuggee->modules;
    while (*place && (*place)->base != base)
        place = &(*place)->next;
    struct module *module = *place;
    if (!module)
        return;
    *place = module->next;
    free(module->path);
    free(module->functions);
    free(module);
}

struct module *debuggee_module_at(const struct debuggee *debuggee, uint64_t address)
{
    struct module *module = debuggee->modules;
    while (module && address - module->base >= module->size)
        module = module->next;
    return module;
}

bool debuggee_is_in(const struct debuggee *debuggee, uint64_t address, const char *names)
{
    const struct module *module = debuggee_module_at(debuggee, address);
    AUTO_FREE char *name = module ? _strlwr(must_copy(base_name(module->path))) : NULL;
    return name && *name && contains_word(names, name);
}

size_t debuggee_skip_system(const struct debuggee *debuggee, const struct stack *stack,
                            size_t first)
{
    while (first < stack->depth && debuggee_is_in(debuggee, stack->frames[first].pc,
                                                  "ntdll.dll kernelbase.dll kernel32.dll"))
        first++;
    return first;
}

json_t *debuggee_frames(const struct debuggee *debuggee, const struct stack *stack, size_t first)
{
    json_t *frames = json_array();
    for (size_t i = first; i < stack->depth; i++) {
        uint64_t address = stack->frames[i].pc - !stack->frames[i].interrupted;
        const struct module *module = debuggee_module_at(debuggee, address);
        json_t *frame = json_object();
        set(frame, "module", new_string(module ? module->path : ""));
        set_format(frame, "offset", "0x%llx", address - (module ? module->base : 0));
        json_array_append_new(frames, frame);
    }
    return frames;
}

bool debuggee_is_in_export(const struct debuggee *debuggee, uint64_t address, const char *name)
{
    const struct module *module = debuggee_module_at(debuggee, address);
    AUTO_PE struct pe_file pe = {0};
    if (!module || pe_open(module->path, &pe))
        return false;
    uint32_t start = pe_function_start(&pe, (uint32_t)(address - module->base));
    return start && start == pe_find_export(&pe, (struct pe_symbol){.name = name}).address;
}

static json_t *variables_at(const struct debuggee *debuggee, uint64_t address)
{
    AUTO_FREE wchar_t *block = must_alloc(LARGEST_ENVIRONMENT + PAGE_BYTES * 2, 1);
    size_t length = 0;
    for (size_t part = PAGE_BYTES - address % PAGE_BYTES;
         length < LARGEST_ENVIRONMENT &&
         debuggee_read(debuggee, address + length, (char *)block + length, part);
         part = PAGE_BYTES) {
        length += part;
        const wchar_t *at = block;
        while (*at)
            at += wcslen(at) + 1;
        if ((size_t)((const char *)at - (char *)block) < length)
            break;
    }
    json_t *variables = json_array();
    for (const wchar_t *at = block; *at; at += wcslen(at) + 1) {
        AUTO_FREE char *name = win32_narrow(at);
        char *equals = strchr(name + 1, '=');
        if (!equals)
            continue;
        *equals = '\0';
        json_array_append_new(variables, json_pack("{ss so}", "name", _strupr(name), "value",
                                                   new_string(equals + 1)));
    }
    return variables;
}

/* The text of a UNICODE_STRING, which the caller frees. */
static wchar_t *counted_string_at(const struct debuggee *debuggee, uint64_t address)
{
    UNICODE_STRING string = {0};
    debuggee_read(debuggee, address, &string, sizeof string);
    wchar_t *text = must_alloc(string.Length / sizeof *text + 2, sizeof *text);
    debuggee_read(debuggee, (uintptr_t)string.Buffer, text, string.Length);
    return text;
}

/* Windows documents the way to a process's parameters. Its environment has always followed the
 * command line there, and its folder the standard handles. */
void debuggee_describe_start(const struct debuggee *debuggee, json_t *description)
{
    PROCESS_BASIC_INFORMATION basics;
    if (NtQueryInformationProcess(debuggee->process, ProcessBasicInformation, &basics,
                                  sizeof basics, NULL) < 0)
        return;
    uint64_t parameters = debuggee_word(debuggee, (uintptr_t)basics.PebBaseAddress +
                                                      offsetof(PEB, ProcessParameters));
    uint64_t line = parameters + offsetof(RTL_USER_PROCESS_PARAMETERS, CommandLine);
    set(description, "variables",
        variables_at(debuggee, debuggee_word(debuggee, line + sizeof(UNICODE_STRING))));
    AUTO_FREE wchar_t *folder = counted_string_at(debuggee, parameters + PLACE_OF_FOLDER);
    AUTO_FREE char *directory = win32_portable_path(folder);
    set_string(description, "directory", directory);
    AUTO_FREE wchar_t *typed = counted_string_at(debuggee, line);
    int count = 0;
    wchar_t **words = *typed ? CommandLineToArgvW(typed, &count) : NULL;
    for (int i = 0; words && i < count; i++) {
        AUTO_FREE char *word = win32_narrow(words[i]);
        append(description, "arguments", new_string(word));
    }
    LocalFree((void *)words);
}
