/* The little that doctor writes: reports, and a scratch folder that it removes again. */
#pragma once

#include "base/text.h"

/* Whether os_replace_file() is likely to work, found by making a file beside `path` and removing
 * it. On failure errno has the cause. */
bool os_can_replace_file(const char *path);

/* Gives `path` these contents, or leaves it as it was and sets errno. The file keeps its owner and
 * permissions. No function here follows another user's link in a shared folder (EACCES). */
bool os_replace_file(const char *path, const char *bytes, size_t length);

/* Adds to the end of `path`, or leaves it as it was and sets errno: EFBIG if it would grow past
 * `largest` bytes. */
bool os_append_to_file(const char *path, const char *bytes, size_t length, size_t largest);

/* A new private folder, or null where none can be made. The caller frees the path. */
char *os_make_scratch_folder(void);

/* A new folder inside `parent`, or null. The caller frees the path. */
char *os_make_folder_in(const char *parent);

/* Removes a folder with all that is in it, without following links. */
void os_remove_tree(const char *path);
