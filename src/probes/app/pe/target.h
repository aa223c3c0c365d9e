/* From what the user named to the files of one Windows build. */
#pragma once

#include "base/json.h"

/* These two are as in app/format.h. A target also has `only_plugin`, if the user named one. */
bool pe_target_claims(const char *given);
json_t *pe_target_find(const char *given, char **problem_ret);

/* The builds (app/builds.h) in a folder and its subfolders. */
json_t *pe_builds_in(const char *folder);

/* The DLL with this dll_stem() in the folder, with or without "lib" before it, or null. The caller
 * frees it. */
char *pe_library_in(const char *folder, const char *stem);

/* If the host is in a Python package, adds the flags `python` and `without_path` (app/app.h), the
 * `interpreter_folder` if it is known, and the `added_folders` that the package has searched. */
void python_describe(json_t *target);
