/* From what the user named to the files of one build. */
#pragma once

#include "base/json.h"
#include "probes/app/ggml_files.h"

/* Returns {given, path, program?, host, only_plugin?}, as in app/app.h; `only_plugin` is set if the
 * user named one. Or returns null and sets why, which the caller frees. */
json_t *target_find(const char *given, char **problem_ret);

/* The program or library that stands for the one build in a folder. Or returns null and sets why.
 * The caller frees either. */
char *target_in_folder(const char *folder, char **problem_ret);

/* The library libSTEM.so of this folder, by the name that programs link, or null. The caller frees
 * it.
 */
char *ggml_library_in(const char *folder, const char *stem);

bool ggml_is_plugin(const char *path);
