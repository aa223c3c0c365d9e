#include "crash/windows/debug_help.h"

#include <string.h>

#include "os/files.h"
#include "os/windows/win32.h"

#include <dbghelp.h>

#define LONGEST_NAME 1024
#define ANY_BASE 0x10000000
#define TAG_OF_FUNCTION 5
/* Only a key, since no process is examined. */
#define SESSION ((HANDLE)&lock)

#define CALL(function, ...) ((__typeof__(function) *)find(#function))(__VA_ARGS__)

/* The library serves one thread at a time. */
static SRWLOCK lock = SRWLOCK_INIT;
static char *open_module;

/* An import would take whichever copy lies beside doctor.exe. */
static void *find(const char *function)
{
    static HMODULE library;
    if (!library)
        library = LoadLibraryExW(L"dbghelp.dll", NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
    return library ? (void *)GetProcAddress(library, function) : NULL;
}

char *debug_help_function_name(const char *decorated)
{
    char name[LONGEST_NAME] = "";
    AcquireSRWLockExclusive(&lock);
    if (*decorated == '?' && find("UnDecorateSymbolName"))
        CALL(UnDecorateSymbolName, decorated, name, sizeof name - 1, UNDNAME_NAME_ONLY);
    ReleaseSRWLockExclusive(&lock);
    return must_copy(*name ? name : decorated);
}

char *debug_help_type_name(const char *decorated)
{
    static const char *const simple[][2] = {
        {".H", "int"}, {".I", "unsigned int"}, {".J", "long"}, {".PEAD", "char const*"}};
    for (size_t i = 0; i < COUNT_OF(simple); i++)
        if (same(decorated, simple[i][0]))
            return must_copy(simple[i][1]);
    if (!starts_with(decorated, ".?AV") && !starts_with(decorated, ".?AU"))
        return must_copy(decorated);
    /* Only symbols can be decoded, so the class's name is given to an imaginary variable. */
    AUTO_FREE char *variable = format("?%s3HA", decorated + strlen(".?AV"));
    AUTO_FREE char *name = debug_help_function_name(variable);
    return must_copy(same(name, variable) ? decorated : name);
}

static void close_module(void)
{
    if (open_module)
        CALL(SymCleanup, SESSION);
    free(open_module);
    open_module = NULL;
}

/* Naming the folder keeps symbol servers out. Without a PDB in it the library is not asked at all,
 * as it would follow the path in the module, which may be on the network. */
static bool use_module(const char *module)
{
    if (open_module && same(open_module, module))
        return true;
    const char *dot = strrchr(module, '.');
    AUTO_FREE char *pdb = format("%.*s.pdb", dot ? (int)(dot - module) : 0, module);
    if (!is_absolute_path(pdb) || strpbrk(module, ";*") || !os_is_regular_file(pdb) ||
        !find("SymInitializeW"))
        return false;
    close_module();
    AUTO_FREE char *folder = folder_of(module);
    AUTO_FREE wchar_t *native_folder = win32_native_path(folder);
    AUTO_FREE wchar_t *native = win32_native_path(module);
    CALL(SymSetOptions, SYMOPT_UNDNAME | SYMOPT_LOAD_LINES | SYMOPT_EXACT_SYMBOLS |
                            SYMOPT_IGNORE_CVREC | SYMOPT_IGNORE_NT_SYMPATH | SYMOPT_NO_PROMPTS |
                            SYMOPT_FAIL_CRITICAL_ERRORS);
    if (!CALL(SymInitializeW, SESSION, native_folder, FALSE))
        return false;
    open_module = must_copy(module);
    CALL(SymLoadModuleExW, SESSION, NULL, native, NULL, ANY_BASE, 0, NULL, 0);
    return true;
}

static void name_from_pdb(json_t *frame, DWORD64 address)
{
    AUTO_FREE SYMBOL_INFO *symbol = must_alloc(1, sizeof *symbol + LONGEST_NAME);
    symbol->SizeOfStruct = sizeof *symbol;
    symbol->MaxNameLen = LONGEST_NAME;
    DWORD64 distance = 0;
    /* It also offers the nearest export. */
    if (!CALL(SymFromAddr, SESSION, address, &distance, symbol) || symbol->Tag != TAG_OF_FUNCTION ||
        distance >= symbol->Size)
        return;
    set_string(frame, "function", symbol->Name);
    IMAGEHLP_LINE64 line = {.SizeOfStruct = sizeof line};
    DWORD column = 0;
    if (CALL(SymGetLineFromAddr64, SESSION, address, &column, &line)) {
        AUTO_FREE char *file = must_copy(line.FileName);
        for (char *slash = file; (slash = strchr(slash, '\\'));)
            *slash = '/';
        set_string(frame, "file", file);
        set_integer(frame, "line", line.LineNumber);
    }
}

void debug_help_name_frame(json_t *frame, const char *module, uint32_t offset)
{
    AcquireSRWLockExclusive(&lock);
    if (use_module(module))
        name_from_pdb(frame, (DWORD64)ANY_BASE + offset);
    ReleaseSRWLockExclusive(&lock);
}

void debug_help_release(void)
{
    AcquireSRWLockExclusive(&lock);
    close_module();
    ReleaseSRWLockExclusive(&lock);
}
