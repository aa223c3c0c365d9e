/* A thread's recent exceptions, and the part that they played in its process's death.
 *
 * A death is {thread, frames[], exception?}, with either `status`, or `signal`, `code`? and
 * `fault`? (what was wrong, in words). Its exception is {type, message?, thrower, frames[], age_ms,
 * handling?}: the one in hand, or else the thread's last. */
#pragma once

#include "crash/windows/debuggee.h"

#define REMEMBERED_INCIDENTS 4

/* Zero-initialise it. */
struct incidents {
    size_t count;
    struct incident {
        DWORD code;
        uint64_t pc, sp; /* of the code that faulted or threw */
        ULONGLONG time;
        json_t *description;
    } recent[REMEMBERED_INCIDENTS];
};

/* Remembers an exception, which somebody may yet handle. */
void incidents_note(struct incidents *incidents, const struct debuggee *debuggee,
                    const EXCEPTION_RECORD *record, const struct stack *stack);

bool incidents_end_in_overflow(const struct incidents *incidents);

/* The death by the last exception that was noted. */
json_t *incidents_fatal(const struct incidents *incidents, const struct debuggee *debuggee,
                        const struct stack *stack);

/* The death by a call, with this stack, that ends the process. */
json_t *incidents_exit(const struct incidents *incidents, const struct debuggee *debuggee,
                       const struct stack *stack, DWORD status);

/* Sets `status`, or `signal` and `code` for one that tells of a crash. */
void death_set_status(json_t *death, DWORD status);

void incidents_release(struct incidents *incidents);
