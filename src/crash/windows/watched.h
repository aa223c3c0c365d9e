/* What the debugger keeps about a process, and the breakpoints that it sets there. */
#pragma once

#include "crash/windows/incidents.h"

enum hook {
    HOOK_TERMINATE,
    HOOK_SET_FILTER,
    HOOK_FILTER,
    HOOK_UNWIND, /* only while an exception may be on its way to the loader */
    HOOK_WINE_DISPATCH,
    HOOK_SCHEDULER, /* ggml's; not in a worker */
    HOOK_BOX,
    HOOK_BOX_EX,
    HOOK_WIDE_BOX,
    HOOK_WIDE_BOX_EX,
    HOOK_COUNT,
};

struct thread {
    struct thread *next;
    DWORD id;
    HANDLE handle; /* which Windows closes */
    struct incidents incidents;
    struct breakpoint *stepping_over;
    struct stack last_stack; /* at its last exception */
    bool is_starting_dll;    /* by that stack, until the exception is unwound */
};

struct watched {
    struct watched *next;
    DWORD id, main_thread;
    struct debuggee debuggee;
    struct thread *threads;
    struct breakpoint {
        uint64_t address; /* zero until its DLL is loaded */
        unsigned char original;
    } breakpoints[HOOK_COUNT];
    uint64_t filter; /* what it gave to SetUnhandledExceptionFilter() */
    bool has_started, has_exited, has_crashed;
    json_t *failed_start; /* the death that the loader last averted by giving up a DLL */
    json_t *unloadable;
    const char *computed_on;
};

/* Finds the hooks that are in a module which was just loaded, and arms the lasting ones. */
void hooks_place(struct watched *watched, const struct module *module, bool is_worker);

/* Call before the module at `base` is removed. */
void hooks_forget(struct watched *watched, uint64_t base);

/* HOOK_COUNT if there is none at the address. */
enum hook hook_at(const struct watched *watched, uint64_t address);

void breakpoint_arm(const struct watched *watched, const struct breakpoint *breakpoint, bool armed);

/* Under a debugger, Wine 8 enters its exception dispatcher with the frame pointer lost, so that no
 * catch block is reached. This restores it, and performs the instruction under the breakpoint. */
void hook_mend_wine_dispatch(const struct watched *watched, CONTEXT *context);

/* Updates `computed_on` from a call of ggml_backend_sched_new(). */
void hook_note_scheduler(struct watched *watched, const CONTEXT *context);

/* Where a worker's call of a message box goes instead. */
uint64_t hook_replacement(const struct watched *watched, enum hook hook);
