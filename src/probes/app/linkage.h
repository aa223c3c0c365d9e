/* How ggml and its backends are in a process, whatever the format of its files. */
#pragma once

#include "base/json.h"
#include "probes/app/plugins.h"

/* A process whose host has been loaded. */
struct hosting {
    struct plugin_search
        search;            /* which also has the layout, the host, the base and the registry */
    struct strings loaded; /* the paths of its files */
    bool host_fails;
    void *draft; /* for these two */
    /* The paths of all that the file at this place in `loaded` needs. */
    struct strings (*needs_of)(void *draft, size_t place);
    /* Follows the loading of a plugin, sets its `libraries`, and leaves the process as it was. */
    void (*try_plugin)(void *draft, json_t *backend);
};

/* Adds `backends`, `linkage` and the flags `without_ggml` and `ollama` to the layout (app/app.h).
 */
void linkage_describe(const struct hosting *hosting);

/* Adds a hazard of the kind "release" (app/app.h) for each of ggml's libraries that is not of one
 * release with the libggml-base that it gets, once the layout has its backends. */
void releases_compare(json_t *layout);
