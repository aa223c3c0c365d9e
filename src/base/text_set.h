/* Sets of texts, which need not be UTF-8. A set is a JSON object, and json_object_get() asks it. */
#pragma once

#include "base/json.h"

/* Adds a text, and returns whether it is new there. */
bool remember_text(json_t *texts, const char *text);

json_t *new_text_set(const struct strings *list);

/* Keeps the first of equal strings. */
void strings_drop_repeats(struct strings *list);
