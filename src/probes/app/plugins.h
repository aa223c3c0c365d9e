/* The plugins that ggml's registry, or ollama's own code, would open. */
#pragma once

#include "base/json.h"

enum plugin_kind { PLUGIN, OTHER_LIBRARY, UNSOUND_LIBRARY };

struct plugin_search {
    const json_t *target, *environment;
    json_t *layout;                     /* gets what app/app.h says of plugins, but `backends` */
    const char *host, *base, *registry; /* paths; each may be null */
    bool chooses_folder;                /* the app may tell ggml where to look */
    const char *prefix, *extension;     /* of a plugin's name */
    const void *process;                /* for these two */
    bool (*is_loaded)(const void *process, const char *path);
    enum plugin_kind (*kind_of)(const void *process, const char *path);
};

/* An array of {name, path, plugin, library_path?, named?}. */
json_t *plugins_find(const struct plugin_search *search);
