/* Reading parts of a file that is too large to map. Paths are as in os/files.h. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct large_file {
    intptr_t handle;
    uint64_t size;
};

/* Opens a regular file, or leaves the cause in errno: EINVAL for a pipe or a device. */
bool os_open_large_file(const char *path, struct large_file *file_ret);

/* Returns how many bytes it read, which is fewer at the end of the file or on an error. */
size_t os_read_large_file(const struct large_file *file, uint64_t offset, void *bytes,
                          size_t length);

void os_close_large_file(struct large_file *file);
