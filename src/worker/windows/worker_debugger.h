/* A thread that is one worker's debugger, and writes the records of crash/crash.h on its behalf.
 */
#pragma once

#include "os/windows/spawn.h"

struct worker_debugger;

/* Starts the process as spawn_process() does, with the same result in `process_ret`. Where it
 * cannot be debugged it runs all the same. */
struct worker_debugger *worker_debugger_start(const struct spawn *spawn, HANDLE *process_ret);

/* Once the process has ended, waits for the records of its death, which may come later. */
void worker_debugger_finish(struct worker_debugger *self);

/* As child_read() and child_request_stacks(). */
size_t worker_debugger_read(struct worker_debugger *self, char *buffer, size_t size);
json_t *worker_debugger_request_stacks(struct worker_debugger *self);

/* Does not wait: the thread lasts as long as the process. Accepts null. */
void worker_debugger_release(struct worker_debugger *self);
