/* From what the user named to a target (app/format.h), in any format. Callers free every string. */
#pragma once

#include "base/json.h"

/* Adds the members for one file to the target. Returns null, or why it cannot be an app. */
typedef char *given_setter(json_t *target, const char *file);

/* Returns the file that stands for the one build in a folder, or null and sets why. */
typedef char *given_chooser(const char *folder, char **problem_ret);

json_t *given_to_target(const char *given, given_setter *set_files, given_chooser *in_folder,
                        char **problem_ret);

/* Returns the library "ggml" or the like in a folder, or null. */
typedef char *given_finder(const char *folder, const char *stem);

/* For a setter: sets `host`, `only_plugin` and `path`, and returns as a setter does. */
char *given_set_host(json_t *target, const char *path, bool is_plugin, given_finder *library_in);

/* What a file is that is no program or library, or failing that `problem`. */
char *given_describe_other_file(const char *path, const char *problem);
