/* What became of one request to a worker (worker/pool.h). */
#pragma once

#include "report/record.h"

#define RUN_FIELDS(FIELD)                                                                          \
    FIELD(json, result)                                                                            \
    FIELD(json, crash)                                                                             \
    FIELD(string, reason) /* why it was cut short */                                               \
    FIELD(string, output)                                                                          \
    FIELD(integer, output_bytes)                                                                   \
    FIELD(string, level) /* these two are a check's */                                             \
    FIELD(flag, alone)

struct run {
    const json_t *json; /* null if there was no such run */
    RUN_FIELDS(RECORD_MEMBER)
    bool finished, died, cut_short;
    const char *step, *subject; /* what it was doing, if it did not finish */
    bool failed;                /* as a check (report/outcome.h) */
    long long passed_cases;
};

struct run run_of(const json_t *json);
