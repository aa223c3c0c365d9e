/* Reading the files of the machine under examination.
 *
 * Every path here is taken under the root, symbolic links included, and results are given without
 * it. Nothing blocks on a FIFO or a device. Failures leave the cause in errno. */
#pragma once

#include "base/text.h"

/* Makes `folder` the root. Returns false if it is not a folder. */
bool os_set_root(const char *folder);

/* The path by which this process reaches `path`, or null. The caller frees it. */
char *os_host_path(const char *path);

/* The path without symbolic links, or null if there is no such file. The caller frees it. */
char *os_real_path(const char *path);

/* The target of a symbolic link, or null. The caller frees it. */
char *os_link_target(const char *path);

bool os_exists(const char *path);
bool os_is_folder(const char *path);
bool os_is_regular_file(const char *path);
bool os_is_readable(const char *path);
bool os_is_executable(const char *path);

/* Whether starting this program changes the user or the group, so that the dynamic linker distrusts
 * the environment. */
bool os_changes_identity(const char *path);

/* Equal for all names of one file, and zero if there is none. */
struct file_identity {
    uint64_t device, number;
};
struct file_identity os_file_identity(const char *path);
struct file_identity os_standard_input_identity(void);

/* Whether both are one file, or copies of one. */
bool os_same_contents(const char *a, const char *b);

/* An absolute path with the same last component, in a folder named without links or dots if that
 * exists. The caller frees it. */
char *os_tidy_path(const char *path);

/* The program that a shell would start for this bare name, or null. The caller frees it. */
char *os_find_program(const char *name);

/* The sorted names in a folder; none if it cannot be read. */
struct strings os_list_folder(const char *path);

/* The sorted paths that match an absolute pattern with * and ? in its components. */
struct strings os_glob(const char *pattern);

/* At most `limit` bytes of a regular file, with a NUL after them, or null. The caller frees it. */
char *os_read_file(const char *path, size_t limit, size_t *length_ret);

/* A short file's text without surrounding white space, or null. The caller frees it. */
char *os_read_value(const char *path_pattern, ...) PRINTF_LIKE(1, 2);

/* A regular file's bytes, mapped privately; only on Linux may they be written to. `bytes` is null
 * if it is unreadable or empty. On Linux, having no room for a program ends the process. */
struct mapped_file {
    char *bytes;
    size_t length;
};
struct mapped_file os_map_file(const char *path);
void os_unmap_file(struct mapped_file *file);
#define AUTO_UNMAP __attribute__((cleanup(os_unmap_file)))

/* A file that is too large to map, and is read in parts. */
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
