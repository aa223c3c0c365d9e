#include "base/memory.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/exit_code.h"

static _Noreturn void out_of_memory(void)
{
    fputs("doctor: out of memory; free some, or raise this process's limit on it\n", stderr);
    _Exit(EXIT_UNKNOWN);
}

void must_have_had_memory(void)
{
    if (errno == ENOMEM)
        out_of_memory();
}

void *must_alloc(size_t count, size_t size)
{
    void *block = calloc(count ? count : 1, size ? size : 1);
    if (!block)
        out_of_memory();
    return block;
}

void *must_resize(void *block, size_t count, size_t size)
{
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes))
        out_of_memory();
    void *resized = block ? realloc(block, bytes ? bytes : 1) : malloc(bytes ? bytes : 1);
    if (!resized)
        out_of_memory();
    return resized;
}

char *must_copy(const char *string)
{
    return must_copy_bytes(string, strlen(string));
}

char *must_copy_bytes(const char *bytes, size_t length)
{
    char *copy = must_resize(NULL, length + 1, 1);
    memcpy(copy, bytes, length);
    copy[length] = '\0';
    return copy;
}

void free_indirect(void *pointer_to_block)
{
    free(*(void **)pointer_to_block);
}
