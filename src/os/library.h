/* Loading shared libraries. Only workers call these. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Returns a handle, or null with the dynamic linker's message, which the caller frees.
 * `bind_now` also makes a missing symbol a failure. */
void *os_library_open(const char *name, bool bind_now, char **error_ret);

/* The definition that a program linked to the library would call: a preloaded one comes first. */
void *os_library_symbol(void *library, const char *name);

/* The file that holds an address, or null. Valid while the library stays loaded. */
const char *os_library_at(const void *address);

/* The file behind a handle. */
const char *os_library_path(void *library);
