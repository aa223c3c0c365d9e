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

/* What keeps a library's dependencies from loading: an array of {name, needed_by, problem?}, where
 * no `problem` means not found. */
json_t *library_unmet_needs(const char *path, const json_t *environment);
