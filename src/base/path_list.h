/* Lists of folders such as PATH, and changes to them that name only the entries that differ. A
 * report has no business with the rest of a Windows PATH, which lists a person's software.
 *
 * An edit is {first?, last?, without?}: arrays of entries. */
#pragma once

#include "base/json.h"

/* The edit that makes `after` of `before`. Either may be null. */
json_t *path_list_edit(const char *before, const char *after);

/* The caller frees the result. */
char *path_list_apply(const char *list, const json_t *edit);

/* Sets `key` to the entries of two lists, either of which may be null or empty. */
void set_path_list(json_t *object, const char *key, const char *first, const char *second);

/* Paths as this system's own programs write them, and as doctor does. On Linux these only copy. The
 * caller frees the result. */
char *native_spelling(const char *paths);
char *portable_spelling(const char *paths);
