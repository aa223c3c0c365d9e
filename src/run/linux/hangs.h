/* Following the progress of every process in the journal (run/stall.h). */
#pragma once

#include "run/linux/journal.h"
#include "run/stall.h"

/* Zero-initialise the rest. */
struct hangs {
    struct journal *journal;
    struct followed {
        int pid;
        struct stall stall;
        struct sampler *sampler; /* only during a wait, as libraries come and go */
    } processes[JOURNAL_PROCESSES];
};

/* Takes the samples that are due. Returns the milliseconds until the next call. */
int hangs_look(struct hangs *hangs);

/* stall_hang() of the first process that has one, or null. */
json_t *hangs_find(const struct hangs *hangs);

void hangs_release(struct hangs *hangs);
