/* Opening an API's loader in a worker, from one list of its functions.
 *
 * A list is a macro that applies its arguments REQUIRED and OPTIONAL to each function's name:
 *
 *     #define CALLS(REQUIRED, OPTIONAL) REQUIRED(clFinish) OPTIONAL(zesInit)
 *     struct calls { CALLS(LOADER_POINTER, LOADER_POINTER) } api;
 *     const struct loader_symbol symbols[] = { CALLS(LOADER_REQUIRED, LOADER_OPTIONAL) };
 *
 * where LOADER_TABLE is defined as the variable that holds the pointers. Where no header
 * declares the functions, the list gives their types, as in REQUIRED(cuInit, int(unsigned flags)),
 * and LOADER_TYPED_POINTER makes the pointers. */
#pragma once

#include "base/json.h"

struct loader_symbol {
    const char *name;
    void *pointer; /* to the function pointer */
    bool required;
};

#define LOADER_POINTER(name) __typeof__(&(name)) name;
#define LOADER_TYPED_POINTER(name, type) __typeof__(type) *name;
#define LOADER_REQUIRED(name, ...) {#name, (void *)&LOADER_TABLE.name, true},
#define LOADER_OPTIONAL(name, ...) {#name, (void *)&LOADER_TABLE.name, false},

/* Fills the pointers, and reports `loader`: {path?, error?, missing_symbols?, preloaded?}.
 * Returns the library, or null if it or a required function is missing. */
void *loader_open(const char *name, const struct loader_symbol *symbols, size_t count);

/* Fills the pointers from a library that is open, and says whether it has all that are required. */
bool loader_find_all(void *library, const struct loader_symbol *symbols, size_t count);

/* Whether a preloaded library answers the calls in the loader's place. */
bool loader_is_bypassed(void);

/* Loaders skip a broken driver silently. This opens it directly and reports `driver_error`, the
 * dynamic linker's message, if there is one. Accepts null. */
void loader_explain_driver(const char *library);
