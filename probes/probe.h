/* Sources of facts. Probes report; they neither judge nor print. */
#pragma once

#include "base/json.h"

struct compute_device;

/* Reads files and variables in the main process. Its object becomes `facts.<id>`. */
struct machine_probe {
    const char *id;
    json_t *(*collect)(void);
};

/* A compute API. Its facts become `facts.apis.<id>`; see survey/survey.h. */
struct api_probe {
    const char *id;

    /* In the main process, from files alone: {loader: {name, path?}, drivers: [{library, source?,
     * path?}]}. */
    json_t *(*discover)(const json_t *environment);
    /* The change of environment under which the loader sees this driver alone. Null for an API that
     * has one driver. */
    json_t *(*isolate)(const json_t *driver);

    /* In a worker: loads the API and announces its devices through compute/listing.h.
     * `only_driver` is the library of the one driver that the loader sees, or null. */
    void (*list)(const char *only_driver);
    /* In a worker: makes a context on a device that `list` announced. Returns null, or the failure
     * (worker/reply.h). Null for an API without kernels. */
    json_t *(*open)(void *handle, struct compute_device **device_ret);
};

/* In the order of the report, and ended by a null pointer. */
extern const struct machine_probe *const machine_probes[];
extern const struct api_probe *const api_probes[];

/* Null if this build has no such API. */
const struct api_probe *api_probe_named(const char *id);
