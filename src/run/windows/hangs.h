/* Following the progress of the debugger's processes (run/stall.h). */
#pragma once

#include "crash/windows/debugger.h"
#include "run/stall.h"

#define MOST_FOLLOWED 64

/* Zero-initialise it. */
struct hangs {
    struct followed {
        DWORD pid; /* 0 for a free place */
        struct stall stall;
    } processes[MOST_FOLLOWED];
    double due;
};

void hangs_follow(struct hangs *hangs, DWORD pid);

/* Takes the samples that are due. Returns the milliseconds until the next call. */
DWORD hangs_look(struct hangs *hangs, const struct debugger *debugger);

/* stall_hang() of the first process that has one, or null. */
json_t *hangs_find(const struct hangs *hangs);

void hangs_release(struct hangs *hangs);
