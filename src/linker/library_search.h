/* Finding shared libraries by the dynamic linker's rules, without loading any.
 *
 * Files are read through os/files.h, and variables through `environment` (os/environment.h). */
#pragma once

#include "base/json.h"

/* Every file that dlopen(name) could use, in the linker's order, so the first one wins. Links to
 * one file count once, and files for other processors are left out. `caller` is the library whose
 * run path applies, or null. */
struct strings library_copies(const char *name, const char *caller, const json_t *environment);

/* The copy that wins, or null. The caller frees it. */
char *library_find(const char *name, const char *caller, const json_t *environment);

/* The first of `names` that can be found, or else the first of them. */
const char *library_first_found(const char *const *names, size_t count, const json_t *environment);

/* Files that match `pattern` in the folders where GPU software installs itself, whether or not the
 * linker searches those. Newer releases come first. */
struct strings library_elsewhere(const char *pattern);

/* What keeps a library's dependencies from loading: an array of {name, needed_by, problem?}, where
 * no `problem` means not found. */
json_t *library_unmet_needs(const char *path, const json_t *environment);

/* The name by which programs that are linked to this file ask for it, or null. The caller frees it.
 */
char *library_own_name(const char *path);
