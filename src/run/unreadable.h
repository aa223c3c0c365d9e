/* The file that a process may have failed over. Each function may set `unreadable` in an ending
 * (run/ending.h) whose exception, last words and log have been read. */
#pragma once

#include "base/json.h"

/* From an attempt to open `file` that failed with the errno `cause`. `directory` may be null. */
void unreadable_note(json_t *ending, const char *file, long long cause, bool is_argument,
                     const char *directory);

/* From an exception of std::filesystem. */
void unreadable_find_in_exception(json_t *ending, const char *directory);

/* Where attempts to open files are not seen: from an argument that the exception names, and that
 * doctor cannot read either. */
void unreadable_find_in_arguments(json_t *ending, char *const *arguments);
