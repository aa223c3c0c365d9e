/* How a process ends, and a worker's end of the channel. */
#pragma once

#include "base/json.h"

/* The argument that makes this program a worker. */
#define WORKER_ARGUMENT "--internal-worker"

struct child_end {
    int status;        /* when `signal` is empty */
    char signal[48];   /* such as "SIGSEGV", or on Windows "STATUS_ACCESS_VIOLATION" */
    bool left_process; /* something that it started still held its output */
};

/* In a worker: ties its life to the parent's and opens the channel. False if there is no channel.
 */
bool os_worker_begin(void);

/* The next request, which the caller frees, or null when there are no more. */
char *os_worker_receive(void);

/* Safe in a signal handler. Writes of up to 4096 bytes do not interleave. */
void os_worker_send(const char *bytes, size_t length);

/* Ends the worker without running the drivers' exit handlers. */
_Noreturn void os_worker_exit(int status);
