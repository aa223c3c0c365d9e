#include "base/json.h"

#include <string.h>

#include "base/raw_names.h"
#include "base/utf8.h"

static void *allocate(size_t size)
{
    return must_resize(NULL, size, 1);
}

void json_use_checked_allocation(void)
{
    json_set_alloc_funcs(allocate, free);
}

char *json_excess(const char *text, size_t length, size_t most_members)
{
    size_t members[DEEPEST_JSON + 1] = {0};
    size_t depth = 0;
    size_t values = 1;
    for (size_t at = 0; at < length; at++) {
        char character = text[at];
        if (character == '"') {
            for (at++; at < length && text[at] != '"'; at++)
                at += text[at] == '\\';
        } else if (character == '}' || character == ']') {
            depth -= depth > 0;
        } else if (character == '{' || character == '[' || character == ',') {
            if (character != ',' && depth == DEEPEST_JSON)
                return format("more than %d levels of nesting", DEEPEST_JSON);
            if (character != ',')
                members[++depth] = 0;
            if (at + 1 < length && (text[at + 1] == '}' || text[at + 1] == ']'))
                continue;
            if (++values > MOST_JSON_VALUES)
                return format("more than %d values", MOST_JSON_VALUES);
            if (++members[depth] > most_members)
                return format("more than %zu items in one list", most_members);
        }
    }
    return NULL;
}

json_t *get(const json_t *object, const char *path)
{
    const char *dot = NULL;
    for (; object && (dot = strchr(path, '.')); path = dot + 1) {
        char small[32] = "";
        size_t length = (size_t)(dot - path);
        AUTO_FREE char *large = length < sizeof small ? NULL : must_copy_bytes(path, length);
        object = json_object_get(object, large ? large : memcpy(small, path, length));
    }
    return json_object_get(object, path);
}

bool has(const json_t *object, const char *path)
{
    return get(object, path) != NULL;
}

const char *string_of(const json_t *value)
{
    const char *string = json_string_value(value);
    return string ? string : "";
}

const char *get_string(const json_t *object, const char *path)
{
    return string_of(get(object, path));
}

long long get_integer(const json_t *object, const char *path)
{
    return json_integer_value(get(object, path));
}

double get_number(const json_t *object, const char *path)
{
    return json_number_value(get(object, path));
}

bool get_flag(const json_t *object, const char *path)
{
    const json_t *value = get(object, path);
    return json_is_true(value);
}

size_t get_count(const json_t *object, const char *path)
{
    return json_array_size(get(object, path));
}

bool string_is(const json_t *object, const char *path, const char *expected)
{
    return same(get_string(object, path), expected);
}

json_t *find_by(const json_t *array, const char *path, const char *expected)
{
    FOR_EACH (item, array)
        if (has(item, path) && string_is(item, path, expected))
            return item;
    return NULL;
}

bool array_has_string(const json_t *array, const char *expected)
{
    FOR_EACH (item, array)
        if (same(string_of(item), expected))
            return true;
    return false;
}

char *array_join(const json_t *array, const char *separator)
{
    struct text joined = {0};
    FOR_EACH (item, array) {
        if (json_is_integer(item))
            text_add_item(&joined, separator, "%lld", (long long)json_integer_value(item));
        else
            text_add_item(&joined, separator, "%s", string_of(item));
    }
    return text_take(&joined);
}

struct strings strings_of(const json_t *array)
{
    struct strings list = {0};
    FOR_EACH (item, array)
        strings_add(&list, string_of(item));
    return list;
}

/* Null for ASCII, which needs no repair. */
static char *repair_of(const char *string)
{
    const char *at = string;
    while (*at && (unsigned char)*at < 0x80)
        at++;
    char *repaired = *at ? utf8_repair(string, strlen(string)) : NULL;
    if (repaired && !same(repaired, string))
        raw_names_remember(string);
    return repaired;
}

json_t *new_string(const char *string)
{
    AUTO_FREE char *repaired = repair_of(string);
    return json_string_nocheck(repaired ? repaired : string);
}

json_t *new_string_array(const struct strings *list)
{
    json_t *array = json_array();
    FOR_EACH_STRING (item, *list)
        json_array_append_new(array, new_string(item));
    return array;
}

json_t *set(json_t *object, const char *key, json_t *value)
{
    AUTO_FREE char *repaired = repair_of(key);
    return json_object_set_new_nocheck(object, repaired ? repaired : key, value) == 0 ? value
                                                                                      : NULL;
}

void set_string(json_t *object, const char *key, const char *string)
{
    if (string && *string)
        set(object, key, new_string(string));
}

void set_format(json_t *object, const char *key, const char *pattern, ...)
{
    AUTO_TEXT struct text text = {0};
    va_list arguments;
    va_start(arguments, pattern);
    text_addv(&text, pattern, arguments);
    va_end(arguments);
    set_string(object, key, text_view(&text));
}

void set_integer(json_t *object, const char *key, long long integer)
{
    set(object, key, json_integer(integer));
}

void set_flag(json_t *object, const char *key, bool flag)
{
    set(object, key, json_boolean(flag));
}

void set_from(json_t *object, const char *key, const json_t *source)
{
    const json_t *value = json_object_get(source, key);
    if (value)
        set(object, key, json_deep_copy(value));
}

json_t *append(json_t *object, const char *key, json_t *value)
{
    json_t *array = json_object_get(object, key);
    if (!json_is_array(array))
        array = set(object, key, json_array());
    return json_array_append_new(array, value) == 0 ? value : NULL;
}
