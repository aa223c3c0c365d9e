/* Starting, watching and ending the processes of workers. */
#pragma once

#include "os/process.h"

struct child;

enum child_stream {
    CHILD_RECORDS, /* the worker's own channel */
    CHILD_OUTPUT,  /* standard output and error, which belong to the drivers */
};

/* Call before the first child. From then on, a request to stop is noted instead of obeyed. On Linux
 * it is obeyed if it is repeated later, or after 15 s, since this process too can be stuck. */
void supervision_begin(void);

/* Ends every process that the children left behind, however it detached itself. */
void children_end_strays(void);

/* The name of the signal that asked this process to stop, or null. */
const char *supervision_interruption(void);

/* Starts this program as a worker, in `folder` if that is not null. Null with errno on failure. */
struct child *child_start(const json_t *environment_changes, const char *folder);

/* Sends a short request. A dead child is noticed by child_ended(), not here. */
void child_send(struct child *child, const char *line);

/* Tells the child that there are no more requests. */
void child_hang_up(struct child *child);

/* Never blocks; 0 means that nothing is waiting. */
size_t child_read(struct child *child, enum child_stream stream, char *buffer, size_t size);

/* Whether the child has ended. What it wrote can still be read afterwards. */
bool child_ended(struct child *child, struct child_end *end_ret);

/* Asks each thread to write its stack. Returns them as [{id, name, state, waiting_in?}]. */
json_t *child_request_stacks(struct child *child);

/* Asks the threads that may be computing to write their stacks, and to carry on. */
void child_sample_stacks(struct child *child);

void child_kill(struct child *child);

/* Does not wait: a process that is stuck in the kernel is abandoned. */
void child_free(struct child *child);

/* Sleeps until a child writes or ends, a request to stop arrives, or `seconds` pass. */
void children_wait(struct child *const *children, size_t count, double seconds);
