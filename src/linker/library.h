/* Loading shared libraries. Only workers call these. */
#pragma once

#include <stdbool.h>

#include "base/text.h"
#include <stddef.h>

/* Returns a handle, or null with the dynamic linker's message, which the caller frees.
 * `bind_now` also makes a missing symbol a failure. */
void *library_open(const char *name, bool bind_now, char **error_ret);

/* Loads libraries as a program that is linked to them would have them: together, for all to see,
 * and with the folders of `run_path`, separated by colons, searched for whatever they open later.
 * Returns as library_open() does. */
void *library_link(const struct strings *libraries, const char *run_path, char **error_ret);

/* The `run_path` that a program passes on to all its libraries. This one reads only the file, so
 * the main process may call it. The caller frees the result. */
char *inherited_run_path(const char *program);

/* The definition that a program linked to the library would call: a preloaded one comes first. */
void *library_symbol(void *library, const char *name);

/* The file that holds an address, or null. Valid while the library stays loaded. */
const char *library_at(const void *address);

/* The file behind a handle. */
const char *library_path(void *library);
