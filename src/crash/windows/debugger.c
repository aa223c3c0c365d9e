#include "crash/windows/debugger.h"

#include "crash/windows/watched.h"

#define GENERAL_REGISTERS (CONTEXT_CONTROL | (CONTEXT_INTEGER & ~CONTEXT_AMD64))
#define TRAP_FLAG 0x100
#define NAMES_A_THREAD 0x406D1388
#define INVALID_HANDLE_CLOSED 0xC0000008
#define PROTECTED_HANDLE_CLOSED 0xC0000235
#define DLL_INIT_FAILED 0xC0000142
#define QUIET_MILLISECONDS 50
#define LONGEST_LEAVING_MILLISECONDS 2000
#define MOST_UNLOADABLE 16

static struct thread *thread_of(const struct watched *watched, DWORD id)
{
    struct thread *thread = watched->threads;
    while (thread && thread->id != id)
        thread = thread->next;
    return thread;
}

static void add_thread(struct watched *watched, DWORD id, HANDLE handle)
{
    struct thread *thread = must_alloc(1, sizeof *thread);
    *thread = (struct thread){.next = watched->threads, .id = id, .handle = handle};
    watched->threads = thread;
}

static void remove_thread(struct watched *watched, DWORD id)
{
    struct thread **place = &watched->threads;
    while (*place && (*place)->id != id)
        place = &(*place)->next;
    struct thread *thread = *place;
    if (!thread)
        return;
    *place = thread->next;
    incidents_release(&thread->incidents);
    free(thread);
}

static void add_module(const struct debugger *debugger, struct watched *watched, void *base,
                       HANDLE file)
{
    const struct module *module = debuggee_add_module(&watched->debuggee, (uintptr_t)base, file);
    win32_close(&file);
    if (!debugger->is_leaving)
        hooks_place(watched, module, debugger->is_worker);
}

static struct watched *add_process(struct debugger *debugger, const DEBUG_EVENT *event)
{
    const CREATE_PROCESS_DEBUG_INFO *info = &event->u.CreateProcessInfo;
    struct watched *watched = must_alloc(1, sizeof *watched);
    *watched = (struct watched){.next = debugger->processes,
                                .id = event->dwProcessId,
                                .main_thread = event->dwThreadId,
                                .debuggee.process = info->hProcess,
                                .unloadable = json_array()};
    add_thread(watched, event->dwThreadId, info->hThread);
    add_module(debugger, watched, info->lpBaseOfImage, info->hFile);
    return debugger->processes = watched;
}

static void remove_process(struct debugger *debugger, struct watched *watched)
{
    struct watched **place = &debugger->processes;
    while (*place != watched)
        place = &(*place)->next;
    *place = watched->next;
    while (watched->threads)
        remove_thread(watched, watched->threads->id);
    while (watched->debuggee.modules)
        debuggee_remove_module(&watched->debuggee, watched->debuggee.modules->base);
    json_decref(watched->failed_start);
    json_decref(watched->unloadable);
    free(watched);
}

/* The loader gives up the whole process for a DLL that the program imports. */
static void recall_failed_start(const struct watched *watched, json_t *death)
{
    const json_t *exception = get(watched->failed_start, "exception");
    if (watched->failed_start && string_is(death, "signal", "STATUS_DLL_INIT_FAILED")) {
        json_object_clear(death);
        json_object_update(death, watched->failed_start);
    } else if (exception && !has(death, "exception")) {
        set_from(death, "exception", watched->failed_start);
        json_object_del(get(death, "exception"), "handling");
    }
}

/* Takes over `death`. Only the first counts, and a crash on the way out. `thread` may be zero. */
static void report(const struct debugger *debugger, struct watched *watched, DWORD thread,
                   json_t *death)
{
    json_auto_t *owned = death;
    if (watched->has_crashed || (watched->has_exited && !has(death, "signal")))
        return;
    watched->has_exited = true;
    watched->has_crashed = has(death, "signal");
    recall_failed_start(watched, owned);
    set_integer(death, "pid", watched->id);
    set_integer(death, "thread", thread);
    set_integer(death, "main_thread", watched->main_thread);
    if (has(death, "exception") && !has(death, "exception.thrower"))
        set_integer(get(death, "exception"), "thrower", thread);
    if (!debugger->is_worker)
        debuggee_describe_start(&watched->debuggee, death);
    set_string(death, "computed_on", watched->computed_on);
    set(death, "unloadable", json_incref(watched->unloadable));
    for (const struct module *module = watched->debuggee.modules; module; module = module->next)
        if (module == watched->debuggee.modules)
            set_string(death, "process", module->path);
        else
            append(death, "libraries", new_string(module->path));
    debugger->take_death(death, debugger->context);
}

/* The frame of the code that the loader called, or the depth if the thread is not starting a DLL:
 * the loader's frames lie between that and LoadLibrary(), or alone at the bottom of the stack. */
static size_t frame_of_dll_start(const struct debuggee *debuggee, const struct stack *stack)
{
    for (size_t i = debuggee_skip_system(debuggee, stack, 0); i + 1 < stack->depth; i++) {
        size_t caller = i + 1;
        while (caller < stack->depth &&
               debuggee_is_in(debuggee, stack->frames[caller].pc, "ntdll.dll"))
            caller++;
        if (caller > i + 1 && debuggee_skip_system(debuggee, stack, i) == i &&
            (caller == stack->depth ||
             debuggee_is_in(debuggee, stack->frames[caller].pc, "kernelbase.dll")))
            return i;
    }
    return stack->depth;
}

/* An exception is being unwound to the loader, which will only say that a DLL did not start. */
static void note_failed_start(const struct debugger *debugger, struct watched *watched,
                              const struct thread *thread)
{
    const struct debuggee *debuggee = &watched->debuggee;
    const struct stack *stack = &thread->last_stack;
    size_t start = frame_of_dll_start(debuggee, stack);
    json_decref(watched->failed_start);
    json_t *death = watched->failed_start = incidents_fatal(&thread->incidents, debuggee, stack);
    const struct module *dll =
        start < stack->depth ? debuggee_module_at(debuggee, stack->frames[start].pc) : NULL;
    if (dll && json_array_size(watched->unloadable) < MOST_UNLOADABLE) {
        json_t *library = json_object();
        set_string(library, "path", dll->path);
        set_format(library, "error", "as it starts, it %s %s",
                   has(death, "exception") ? "throws an" : "dies of",
                   has(death, "exception") ? "exception" : get_string(death, "signal"));
        json_array_append_new(watched->unloadable, library);
    }
    size_t caller = debuggee_skip_system(debuggee, stack, start + 1);
    uint64_t pc = caller < stack->depth ? stack->frames[caller].pc : 0;
    if (debugger->is_worker && (debuggee_module_at(debuggee, pc) == debuggee->modules ||
                                debuggee_is_in(debuggee, pc, "ggml.dll libggml.dll"))) {
        report(debugger, watched, thread->id, json_incref(death));
        TerminateProcess(debuggee->process, DLL_INIT_FAILED);
    }
}

static void note_exit(const struct debugger *debugger, struct watched *watched,
                      const struct thread *thread, const CONTEXT *context)
{
    /* ExitProcess() passes a null handle first, before it tells the DLLs. */
    if (context->Rcx && context->Rcx != (uintptr_t)GetCurrentProcess())
        return;
    struct stack stack;
    debuggee_walk(&watched->debuggee, context, &stack);
    report(debugger, watched, thread->id,
           incidents_exit(&thread->incidents, &watched->debuggee, &stack, (DWORD)context->Rdx));
    if (debugger->is_worker && !context->Rcx)
        TerminateProcess(watched->debuggee.process, (DWORD)context->Rdx);
}

static bool awaits_unwinding(const struct watched *watched)
{
    for (const struct thread *thread = watched->threads; thread; thread = thread->next)
        if (thread->is_starting_dll)
            return true;
    return false;
}

/* ntdll.dll also catches faults of its own functions, in frames that are below the DLL's. */
static bool unwinds_to_loader(const struct debuggee *debuggee, const struct stack *stack,
                              const CONTEXT *context)
{
    uint64_t target_frame = context->Rcx;
    uint64_t target = context->Rdx;
    size_t start = frame_of_dll_start(debuggee, stack);
    return debuggee_is_in(debuggee, target, "ntdll.dll") && start < stack->depth &&
           target_frame > stack->frames[start].sp;
}

static void handle_hook(const struct debugger *debugger, struct watched *watched,
                        struct thread *thread, enum hook hook, CONTEXT *context)
{
    struct breakpoint *breakpoint = &watched->breakpoints[hook];
    context->Rip = breakpoint->address;
    if (hook == HOOK_TERMINATE) {
        note_exit(debugger, watched, thread, context);
    } else if (hook == HOOK_SET_FILTER) {
        watched->filter = context->Rcx;
    } else if (hook == HOOK_FILTER && watched->filter) {
        /* Under a debugger Windows would not call it. It takes the same argument. */
        context->Rip = watched->filter;
    } else if (hook == HOOK_UNWIND && thread->is_starting_dll) {
        thread->is_starting_dll = false;
        if (unwinds_to_loader(&watched->debuggee, &thread->last_stack, context))
            note_failed_start(debugger, watched, thread);
    } else if (hook == HOOK_WINE_DISPATCH) {
        hook_mend_wine_dispatch(watched, context);
    } else if (hook == HOOK_SCHEDULER) {
        hook_note_scheduler(watched, context);
    } else if (hook >= HOOK_BOX) {
        context->Rip = hook_replacement(watched, hook);
    }
    if (context->Rip == breakpoint->address) {
        breakpoint_arm(watched, breakpoint, false);
        if (!debugger->is_leaving && (hook != HOOK_UNWIND || awaits_unwinding(watched))) {
            thread->stepping_over = breakpoint;
            context->EFlags |= TRAP_FLAG;
        }
    }
    SetThreadContext(thread->handle, context);
}

/* Whether it is the debugger's own doing, or raised only because there is one. */
static bool is_for_debugger(const struct debugger *debugger, struct watched *watched,
                            struct thread *thread, const EXCEPTION_RECORD *record, CONTEXT *context)
{
    DWORD code = record->ExceptionCode;
    uint64_t address = (uintptr_t)record->ExceptionAddress;
    if (code == EXCEPTION_SINGLE_STEP && thread->stepping_over) {
        breakpoint_arm(watched, thread->stepping_over, !debugger->is_leaving);
        thread->stepping_over = NULL;
        return true;
    }
    if (code != EXCEPTION_BREAKPOINT)
        return code == NAMES_A_THREAD || code == INVALID_HANDLE_CLOSED ||
               code == PROTECTED_HANDLE_CLOSED;
    enum hook hook = hook_at(watched, address);
    if (hook != HOOK_COUNT) {
        handle_hook(debugger, watched, thread, hook, context);
        return true;
    }
    /* The loader greets a debugger once. If memory cannot be read, no module has a size. */
    bool is_greeting =
        !watched->has_started && (debuggee_is_in(&watched->debuggee, address, "ntdll.dll") ||
                                  !debuggee_module_at(&watched->debuggee, address));
    watched->has_started |= is_greeting;
    return is_greeting;
}

static DWORD handle_exception(const struct debugger *debugger, struct watched *watched,
                              struct thread *thread, const EXCEPTION_DEBUG_INFO *info)
{
    const EXCEPTION_RECORD *record = &info->ExceptionRecord;
    CONTEXT context = {.ContextFlags = GENERAL_REGISTERS};
    if (!thread || record->ExceptionCode == DBG_CONTROL_C ||
        record->ExceptionCode == DBG_CONTROL_BREAK || !GetThreadContext(thread->handle, &context))
        return DBG_EXCEPTION_NOT_HANDLED;
    if (info->dwFirstChance && is_for_debugger(debugger, watched, thread, record, &context))
        return DBG_CONTINUE;
    const struct debuggee *debuggee = &watched->debuggee;
    struct stack *stack = &thread->last_stack;
    debuggee_walk(debuggee, &context, stack);
    incidents_note(&thread->incidents, debuggee, record, stack);
    thread->is_starting_dll = frame_of_dll_start(debuggee, stack) < stack->depth;
    if (!info->dwFirstChance)
        report(debugger, watched, thread->id, incidents_fatal(&thread->incidents, debuggee, stack));
    else if (thread->is_starting_dll && !debugger->is_leaving)
        breakpoint_arm(watched, &watched->breakpoints[HOOK_UNWIND], true);
    return DBG_EXCEPTION_NOT_HANDLED;
}

/* A thread that overflows its stack again while that is being handled goes without a word. */
static void note_end(const struct debugger *debugger, struct watched *watched,
                     const DEBUG_EVENT *event)
{
    const struct thread *thread = thread_of(watched, event->dwThreadId);
    if (thread && incidents_end_in_overflow(&thread->incidents) && !watched->has_exited)
        report(debugger, watched, thread->id,
               incidents_fatal(&thread->incidents, &watched->debuggee, &thread->last_stack));
    json_t *death = json_object();
    death_set_status(death, event->u.ExitProcess.dwExitCode);
    report(debugger, watched, 0, death);
}

static DWORD handle_event(struct debugger *debugger, struct watched *watched,
                          const DEBUG_EVENT *event)
{
    switch (event->dwDebugEventCode) {
    case EXCEPTION_DEBUG_EVENT:
        return handle_exception(debugger, watched, thread_of(watched, event->dwThreadId),
                                &event->u.Exception);
    case CREATE_THREAD_DEBUG_EVENT:
        add_thread(watched, event->dwThreadId, event->u.CreateThread.hThread);
        break;
    case EXIT_THREAD_DEBUG_EVENT:
        remove_thread(watched, event->dwThreadId);
        break;
    case LOAD_DLL_DEBUG_EVENT:
        add_module(debugger, watched, event->u.LoadDll.lpBaseOfDll, event->u.LoadDll.hFile);
        break;
    case UNLOAD_DLL_DEBUG_EVENT:
        hooks_forget(watched, (uintptr_t)event->u.UnloadDll.lpBaseOfDll);
        debuggee_remove_module(&watched->debuggee, (uintptr_t)event->u.UnloadDll.lpBaseOfDll);
        break;
    case EXIT_PROCESS_DEBUG_EVENT:
        note_end(debugger, watched, event);
        remove_process(debugger, watched);
        break;
    default:
        break;
    }
    return DBG_CONTINUE;
}

static struct watched *process_of(const struct debugger *debugger, DWORD id)
{
    struct watched *watched = debugger->processes;
    while (watched && watched->id != id)
        watched = watched->next;
    return watched;
}

void debugger_handle(struct debugger *debugger, const DEBUG_EVENT *event)
{
    struct watched *watched = process_of(debugger, event->dwProcessId);
    BOOL is_32_bit = FALSE;
    DWORD verdict = DBG_CONTINUE;
    if (event->dwDebugEventCode == CREATE_PROCESS_DEBUG_EVENT) {
        watched = add_process(debugger, event);
        IsWow64Process(watched->debuggee.process, &is_32_bit);
    } else if (watched) {
        verdict = handle_event(debugger, watched, event);
    }
    ContinueDebugEvent(event->dwProcessId, event->dwThreadId, verdict);
    if (is_32_bit && DebugActiveProcessStop(event->dwProcessId))
        remove_process(debugger, watched);
}

static json_t *threads_of(const struct watched *watched)
{
    json_t *threads = json_array();
    for (const struct thread *thread = watched ? watched->threads : NULL; thread;
         thread = thread->next) {
        json_t *listed = json_pack("{sI}", "id", (json_int_t)thread->id);
        if (thread->id == watched->main_thread)
            set_flag(listed, "main", true);
        CONTEXT context = {.ContextFlags = GENERAL_REGISTERS};
        struct stack stack = {0};
        SuspendThread(thread->handle);
        if (GetThreadContext(thread->handle, &context))
            debuggee_walk(&watched->debuggee, &context, &stack);
        ResumeThread(thread->handle);
        set(listed, "frames", debuggee_frames(&watched->debuggee, &stack, 0));
        json_array_insert_new(threads, 0, listed);
    }
    return threads;
}

json_t *debugger_threads(const struct debugger *debugger)
{
    return threads_of(debugger->processes);
}

HANDLE debugger_process(const struct debugger *debugger, DWORD pid)
{
    const struct watched *watched = process_of(debugger, pid);
    return watched ? watched->debuggee.process : NULL;
}

json_t *debugger_sample(const struct debugger *debugger, DWORD pid,
                        bool (*is_wanted)(const char *library))
{
    const struct watched *watched = process_of(debugger, pid);
    json_auto_t *sample = json_pack("{sI}", "pid", (json_int_t)pid);
    set_string(sample, "path", watched->debuggee.modules->path);
    bool has_wanted = false;
    for (const struct module *dll = watched->debuggee.modules->next; dll; dll = dll->next) {
        append(sample, "libraries", new_string(dll->path));
        has_wanted |= is_wanted(dll->path);
    }
    if (!has_wanted)
        return NULL;
    set(sample, "threads", threads_of(watched));
    return json_incref(sample);
}

/* Whether a breakpoint or a single step is still to come, which nobody else would handle. */
static bool is_unsettled(const struct debugger *debugger)
{
    for (const struct watched *watched = debugger->processes; watched; watched = watched->next) {
        for (const struct thread *thread = watched->threads; thread; thread = thread->next)
            if (thread->stepping_over)
                return true;
        if (!watched->has_started)
            return true;
    }
    return false;
}

void debugger_leave(struct debugger *debugger)
{
    debugger->is_leaving = true;
    for (const struct watched *watched = debugger->processes; watched; watched = watched->next)
        for (enum hook hook = 0; hook < HOOK_COUNT; hook++)
            breakpoint_arm(watched, &watched->breakpoints[hook], false);
    ULONGLONG limit = GetTickCount64() + LONGEST_LEAVING_MILLISECONDS;
    while (debugger->processes && GetTickCount64() < limit) {
        DEBUG_EVENT event;
        if (WaitForDebugEvent(&event, QUIET_MILLISECONDS))
            debugger_handle(debugger, &event);
        else if (!is_unsettled(debugger))
            break;
    }
    while (debugger->processes) {
        DebugActiveProcessStop(debugger->processes->id);
        remove_process(debugger, debugger->processes);
    }
}
