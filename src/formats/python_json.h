/* JSON as Python writes it, which is more than the standard allows. */
#pragma once

#include "base/json.h"

/* As json_loadb(), of a text with a NUL after its length. NaN, Infinity and reals beyond a double
 * become null, integers beyond 64 bits the nearest that fits, and a NUL or half a surrogate pair
 * in a string U+FFFD. A byte-order mark is skipped. */
json_t *python_json_parse(const char *text, size_t length, json_error_t *error);
