/* Learns how processes end by being their debugger, which alone sees a fast fail or a failure
 * before main(). The thread that started them, with DEBUG_PROCESS or DEBUG_ONLY_THIS_PROCESS, must
 * be the one that waits for their events and passes them here. */
#pragma once

#include "base/json.h"
#include "os/windows/win32.h"

/* In a process's environment, this keeps Windows from giving it a slower, checking heap. */
#define NO_DEBUG_HEAP_VARIABLE "_NO_DEBUG_HEAP"

struct watched;

/* Zero-initialise the rest. */
struct debugger {
    /* Gets each process's death (incidents.h), and after an exit perhaps a crash too, with pid,
     * process (its path), main_thread, libraries[], unloadable[]? {path, error}, computed_on? (as
     * in run/linux/journal.h) and, but for a worker, what debuggee_describe_start() sets. It may
     * keep a reference. */
    void (*take_death)(json_t *death, void *context);
    void *context;
    /* The process is doctor.exe. Its message boxes are printed instead, and a fault or exception
     * that escapes from the start of a DLL that doctor or ggml loads ends it. */
    bool is_worker;
    bool is_leaving;
    struct watched *processes;
};

/* Handles an event, and lets its process go on. A 32-bit process is let go at once. */
void debugger_handle(struct debugger *debugger, const DEBUG_EVENT *event);

/* [{id, main?, frames[]}] of the first process. Any thread may ask, between events. */
json_t *debugger_threads(const struct debugger *debugger);

/* The debugger's own handle; null once the process has ended. */
HANDLE debugger_process(const struct debugger *debugger, DWORD pid);

/* {pid, path, libraries[], threads[]} of a living process; null if it has no library that is
 * wanted. */
json_t *debugger_sample(const struct debugger *debugger, DWORD pid,
                        bool (*is_wanted)(const char *library));

/* Lets the processes that still run go on unwatched, and frees everything. */
void debugger_leave(struct debugger *debugger);
