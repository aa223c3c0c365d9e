/* The numbers that logs give for failures: exit statuses, signals and the APIs' error codes. */
#pragma once

#include "base/text.h"
#include "knowledge/codes.h"

struct code {
    long long value;
    const char *name;    /* null if there is no code */
    const char *meaning; /* null for those of the APIs, which go by the name */
};

/* The name of every failing exit status that says no more. Messages' patterns use it too. */
#define PLAIN_FAILURE "FAILING_EXIT_STATUS"

/* The code in a line whose cue ends at `end`. */
struct code code_after(const struct code_cue *cue, const char *line, size_t end);

/* "-54 is CL_INVALID_WORK_GROUP_SIZE: ...", for `code` or else for one that the line names. Null if
 * there is nothing to say. The caller frees it. */
char *code_describe(struct code code, const char *line);
