/* Starting, watching and ending worker processes, and a worker's end of the channel. */
#pragma once

#include "base/json.h"

/* The argument that makes this program a worker. */
#define WORKER_ARGUMENT "--internal-worker"

struct os_child;

enum child_stream {
    CHILD_RECORDS, /* the worker's own channel */
    CHILD_OUTPUT,  /* standard output and error, which belong to the drivers */
};

struct child_end {
    int status;        /* when `signal` is empty */
    char signal[48];   /* such as "SIGSEGV", or on Windows "STATUS_ACCESS_VIOLATION" */
    bool left_process; /* something that it started still held its output */
};

/* Call before the first child. From then on, a request to stop is noted instead of obeyed. On Linux
 * it is obeyed if it is repeated later, or after 15 s, since this process too can be stuck. */
void os_supervision_begin(void);

/* Ends every process that the children left behind, however it detached itself. */
void os_end_strays(void);

/* The name of the signal that asked this process to stop, or null. */
const char *os_interruption(void);

/* Starts this program as a worker, in `folder` if that is not null. Null with errno on failure. */
struct os_child *os_child_start(const json_t *environment_changes, const char *folder);

/* Sends a short request. A dead child is noticed by os_child_ended(), not here. */
void os_child_send(struct os_child *child, const char *line);

/* Tells the child that there are no more requests. */
void os_child_hang_up(struct os_child *child);

/* Never blocks; 0 means that nothing is waiting. */
size_t os_child_read(struct os_child *child, enum child_stream stream, char *buffer, size_t size);

/* Whether the child has ended. What it wrote can still be read afterwards. */
bool os_child_ended(struct os_child *child, struct child_end *end_ret);

/* Asks each thread to write its stack. Returns them as [{id, name, state, waiting_in?}]. */
json_t *os_child_request_stacks(struct os_child *child);

/* Asks the threads that may be computing to write their stacks, and to carry on. */
void os_child_sample_stacks(struct os_child *child);

void os_child_kill(struct os_child *child);

/* Does not wait: a process that is stuck in the kernel is abandoned. */
void os_child_free(struct os_child *child);

/* Sleeps until a child writes or ends, a request to stop arrives, or `seconds` pass. */
void os_wait_for_children(struct os_child *const *children, size_t count, double seconds);

/* In a worker: ties its life to the parent's and opens the channel. False if there is no channel.
 */
bool os_worker_begin(void);

/* The next request, which the caller frees, or null when there are no more. */
char *os_worker_receive(void);

/* Safe in a signal handler. Writes of up to 4096 bytes do not interleave. */
void os_worker_send(const char *bytes, size_t length);

/* Ends the worker without running the drivers' exit handlers. */
_Noreturn void os_worker_exit(int status);
