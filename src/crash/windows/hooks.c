#include <stdio.h>

#include "base/ggml_names.h"
#include "crash/windows/watched.h"
#include "formats/pe.h"

#define MOST_BACKENDS 16
#define BREAK_INSTRUCTION 0xCC
/* mov rcx, [rsp + 0x98], with which only that dispatcher starts */
#define WINE_DISPATCH_START 0x98248c8b48ULL

static const struct {
    const char *module, *function;
} hooks[HOOK_COUNT] = {
    [HOOK_TERMINATE] = {"ntdll.dll", "NtTerminateProcess"},
    [HOOK_SET_FILTER] = {"kernelbase.dll", "SetUnhandledExceptionFilter"},
    [HOOK_FILTER] = {"kernelbase.dll", "UnhandledExceptionFilter"},
    [HOOK_UNWIND] = {"ntdll.dll", "RtlUnwindEx"},
    [HOOK_WINE_DISPATCH] = {"ntdll.dll", "KiUserExceptionDispatcher"},
    [HOOK_SCHEDULER] = {"", "ggml_backend_sched_new"},
    [HOOK_BOX] = {"user32.dll", "MessageBoxA"},
    [HOOK_BOX_EX] = {"user32.dll", "MessageBoxExA"},
    [HOOK_WIDE_BOX] = {"user32.dll", "MessageBoxW"},
    [HOOK_WIDE_BOX_EX] = {"user32.dll", "MessageBoxExW"},
};

void breakpoint_arm(const struct watched *watched, const struct breakpoint *breakpoint, bool armed)
{
    unsigned char byte = armed ? BREAK_INSTRUCTION : breakpoint->original;
    void *address = (void *)(uintptr_t)breakpoint->address;
    if (address && WriteProcessMemory(watched->debuggee.process, address, &byte, 1, NULL))
        FlushInstructionCache(watched->debuggee.process, address, 1);
}

static void place_in_ggml(struct watched *watched, const struct module *module)
{
    struct breakpoint *breakpoint = &watched->breakpoints[HOOK_SCHEDULER];
    AUTO_PE struct pe_file pe = {0};
    if (breakpoint->address || pe_open(module->path, &pe))
        return;
    uint32_t start =
        pe_find_export(&pe, (struct pe_symbol){.name = hooks[HOOK_SCHEDULER].function}).address;
    if (!start ||
        !debuggee_read(&watched->debuggee, module->base + start, &breakpoint->original, 1))
        return;
    breakpoint->address = module->base + start;
    breakpoint_arm(watched, breakpoint, true);
}

void hooks_forget(struct watched *watched, uint64_t base)
{
    struct breakpoint *breakpoint = &watched->breakpoints[HOOK_SCHEDULER];
    const struct module *module = debuggee_module_at(&watched->debuggee, breakpoint->address);
    if (module && module->base == base)
        breakpoint->address = 0;
}

void hooks_place(struct watched *watched, const struct module *module, bool is_worker)
{
    if (!is_worker && ggml_is_base_name(module->path))
        place_in_ggml(watched, module);
    for (enum hook hook = 0; hook < (is_worker ? HOOK_COUNT : HOOK_BOX); hook++) {
        struct breakpoint *breakpoint = &watched->breakpoints[hook];
        if (breakpoint->address || !same_ignoring_case(base_name(module->path), hooks[hook].module))
            continue;
        /* These DLLs are at the same address in every process. */
        HMODULE own = GetModuleHandleA(hooks[hook].module);
        uint64_t address = own ? (uintptr_t)GetProcAddress(own, hooks[hook].function) : 0;
        if ((uintptr_t)own != module->base || address - module->base >= module->size ||
            !debuggee_read(&watched->debuggee, address, &breakpoint->original, 1))
            continue;
        if (hook == HOOK_WINE_DISPATCH &&
            debuggee_word(&watched->debuggee, address) != WINE_DISPATCH_START)
            continue;
        breakpoint->address = address;
        if (hook != HOOK_UNWIND)
            breakpoint_arm(watched, breakpoint, true);
    }
}

enum hook hook_at(const struct watched *watched, uint64_t address)
{
    enum hook hook = 0;
    while (hook < HOOK_COUNT && (!address || watched->breakpoints[hook].address != address))
        hook++;
    return hook;
}

void hook_mend_wine_dispatch(const struct watched *watched, CONTEXT *context)
{
    context->Rbp = debuggee_word(&watched->debuggee, context->Rsp + offsetof(CONTEXT, Rbp));
    context->Rcx = debuggee_word(&watched->debuggee, context->Rsp + offsetof(CONTEXT, Rsp));
    context->Rip += sizeof(uint64_t);
}

/* A backend starts with its identifier and its first function, which lies in its own DLL. */
void hook_note_scheduler(struct watched *watched, const CONTEXT *context)
{
    const struct debuggee *debuggee = &watched->debuggee;
    watched->computed_on = watched->computed_on ? watched->computed_on : "cpu";
    for (uint64_t i = 0; i < (uint32_t)context->R8 && i < MOST_BACKENDS; i++) {
        uint64_t backend = debuggee_word(debuggee, context->Rcx + i * sizeof backend);
        const struct module *dll =
            debuggee_module_at(debuggee, debuggee_word(debuggee, backend + sizeof backend));
        AUTO_FREE char *name = dll ? ggml_backend_name_of(dll->path) : NULL;
        if (!name || !contains_word("cpu blas zendnn", name))
            watched->computed_on = "gpu";
    }
}

/* This and the next run in the worker. The answer is the one that asks for nothing more. */
static int WINAPI print_box(HWND owner, const char *text, const char *title, UINT style)
{
    static const int answers[] = {
        [MB_OK] = IDOK,    [MB_OKCANCEL] = IDCANCEL,    [MB_ABORTRETRYIGNORE] = IDABORT,
        [MB_YESNO] = IDNO, [MB_YESNOCANCEL] = IDCANCEL, [MB_RETRYCANCEL] = IDCANCEL,
    };
    (void)owner;
    fprintf(stderr, "Message box \"%s\": %s\n", title ? title : "Error", text ? text : "");
    return (style & MB_TYPEMASK) < COUNT_OF(answers) ? answers[style & MB_TYPEMASK] : IDCANCEL;
}

static int WINAPI print_wide_box(HWND owner, const wchar_t *text, const wchar_t *title, UINT style)
{
    AUTO_FREE char *narrow_text = text ? win32_narrow(text) : NULL;
    AUTO_FREE char *narrow_title = title ? win32_narrow(title) : NULL;
    return print_box(owner, narrow_text, narrow_title, style);
}

uint64_t hook_replacement(const struct watched *watched, enum hook hook)
{
    uintptr_t own = hook >= HOOK_WIDE_BOX ? (uintptr_t)print_wide_box : (uintptr_t)print_box;
    return own - (uintptr_t)GetModuleHandleW(NULL) + watched->debuggee.modules->base;
}
