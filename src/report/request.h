/* What the user asked for. */
#pragma once

#include "report/record.h"

#define REQUEST_FIELDS(FIELD)                                                                      \
    FIELD(string, app)                                                                             \
    FIELD(string, model)                                                                           \
    FIELD(integer, context)                                                                        \
    FIELD(integer, seed)                                                                           \
    FIELD(number, timeout)                                                                         \
    FIELD(flag, no_load)                                                                           \
    FIELD(flag, strict)                                                                            \
    FIELD(json, devices)                                                                           \
    FIELD(json, require)                                                                           \
    FIELD(json, ignore)

struct request {
    const json_t *json;
    REQUEST_FIELDS(RECORD_MEMBER)
    bool selects_devices;
    bool runs_kernels; /* devices were meant to be checked, and not only listed or inspected */
};

struct request request_of(const json_t *json);
