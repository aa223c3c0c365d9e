/* Short forms over Jansson for building and reading reports.
 *
 * Readers take a dotted path ("result.cases.passed"), accept a null object, and give an empty
 * value for whatever is absent or of another type. Writers take a plain key, and repair text that
 * is not valid UTF-8. */
#pragma once

#include <jansson.h>

#include "base/text.h"

/* Makes Jansson's allocations end the process on failure, as ours do. */
void json_use_checked_allocation(void);

#define DEEPEST_JSON 64
#define MOST_JSON_VALUES 1000000

/* Ask before parsing JSON from a file, since a value takes a hundred times its text in memory.
 * Returns null, or what it has too much of, as in "more than 64 levels of nesting", which the
 * caller frees. `most_members` is for each array and object. */
char *json_excess(const char *text, size_t length, size_t most_members);

json_t *get(const json_t *object, const char *path);
bool has(const json_t *object, const char *path);
const char *get_string(const json_t *object, const char *path) __attribute__((returns_nonnull));
long long get_integer(const json_t *object, const char *path);
double get_number(const json_t *object, const char *path);
bool get_flag(const json_t *object, const char *path);
/* The length of an array. */
size_t get_count(const json_t *object, const char *path);
bool string_is(const json_t *object, const char *path, const char *expected);
/* The text of a string value, or "". */
const char *string_of(const json_t *value) __attribute__((returns_nonnull));
/* The first object of `array` whose string at `path` is `expected`, or null. */
json_t *find_by(const json_t *array, const char *path, const char *expected);
bool array_has_string(const json_t *array, const char *expected);
/* The strings and integers of an array, joined. The caller frees the result. */
char *array_join(const json_t *array, const char *separator);

/* The strings of an array. The caller releases them. */
struct strings strings_of(const json_t *array);

json_t *new_string(const char *string);
json_t *new_string_array(const struct strings *list);
/* Takes over the reference to `value`, and returns it. */
json_t *set(json_t *object, const char *key, json_t *value);
/* A null or empty string leaves the key unset. */
void set_string(json_t *object, const char *key, const char *string);
void set_format(json_t *object, const char *key, const char *pattern, ...) PRINTF_LIKE(3, 4);
void set_integer(json_t *object, const char *key, long long integer);
void set_flag(json_t *object, const char *key, bool flag);
/* Copies the member `key` of `source`, if it has one. */
void set_from(json_t *object, const char *key, const json_t *source);
/* Appends to the array under `key`, creating it. Takes over the reference, and returns it. */
json_t *append(json_t *object, const char *key, json_t *value);

/* Runs the statement that follows with `item` set to each element. A null array has none. */
#define FOR_EACH(item, array)                                                                      \
    for (json_t *item##_array = (json_t *)(array), *item = NULL; item##_array;                     \
         item##_array = NULL)                                                                      \
        for (size_t item##_index = 0; (item = json_array_get(item##_array, item##_index));         \
             item##_index++)

/* The same for an object, with `key` set to each member's name and `value` to its value. */
#define FOR_EACH_MEMBER(key, value, object)                                                        \
    for (json_t *key##_object = (json_t *)(object), *value = NULL; key##_object;                   \
         key##_object = NULL)                                                                      \
        for (const char *key = ""; key; key = NULL)                                                \
            json_object_foreach (key##_object, key, value)
