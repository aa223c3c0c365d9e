/* The parts that work out a layout (app/app.h). */
#pragma once

#include "linker/closure.h"
#include "probes/app/plugins.h"
#include "probes/common/probe.h"

#define CXX_RUNTIME "libstdc++.so.6"

/* A layout in the making, and the process that it describes. */
struct draft {
    const json_t *target; /* app/elf/target.h */
    json_t *layout;
    struct closure *closure;
    struct loaded_file *host, *base, *registry; /* each may be null */
    bool host_fails;
};

json_t *layout_make(const json_t *target, const json_t *environment);

/* The changes of environment that the host starts with, when the user's are these. The caller
 * releases them. */
json_t *layout_environment(const json_t *target, const json_t *environment);

/* The process once its host is loaded under those. `host_ret` may be null. */
struct closure *layout_start(const json_t *target, const json_t *environment,
                             struct loaded_file **host_ret);

/* Moves the closure's problems into the layout, and returns whether any stops loading. `plugin` is
 * the path of the one that they concern, or null. `late` is for those that loading does not meet.
 */
bool layout_take_problems(struct draft *draft, const char *plugin, bool late);

/* Notes the loaded files from index `first` on for app_library(). */
void layout_note_uses(struct draft *draft, size_t first);

/* It refers to the draft, whose host must be loaded. */
struct plugin_search layout_plugin_search(const struct draft *draft);

/* Follows what the SYCL runtime opens by name, if it is among the files from `first` on. */
void sycl_parts_follow(struct draft *draft, size_t first, const char *plugin);

/* Adds a problem for each of ggml's files from `first` on that belongs to another build. */
void shadowing_find(struct draft *draft, size_t first);

/* Adds to the problem of a missing library where else it is installed, and to that of an old C++
 * runtime a newer copy. */
void locate_library(const json_t *target, json_t *problem);

/* Adds a hazard (app/app.h) for each version that a driver needs and the app's C++ runtime lacks.
 */
void driver_needs_describe(json_t *app, const struct api_probe *const *apis);
