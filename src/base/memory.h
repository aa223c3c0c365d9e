/* Allocation that cannot fail, and scope guards. */
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

struct bytes {
    void *data;
    size_t size;
};

/* Call when a function of the system has failed. If that was for lack of memory, it would be wrong
 * to go on as if a file were absent or damaged, and this does not return. */
void must_have_had_memory(void);

/* Each of these ends the process with the "unknown" exit code when memory runs out. */
void *must_alloc(size_t count, size_t size) __attribute__((returns_nonnull)); /* zeroed */
void *must_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
char *must_copy(const char *string) __attribute__((returns_nonnull));
char *must_copy_bytes(const char *bytes, size_t length) __attribute__((returns_nonnull));

void free_indirect(void *pointer_to_block);

/* Frees the variable's block when it goes out of scope. */
#define AUTO_FREE __attribute__((cleanup(free_indirect)))
