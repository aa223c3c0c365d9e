/* Reading the "name: value" and "NAME=value" files of /proc and /etc. */
#pragma once

#include "base/json.h"

/* The value on the first line that holds `name`, blanks and `separator`, without quotes around it.
 * Null if there is none or `text` is null. The caller frees it. */
char *field_of(const char *text, const char *name, char separator);

void set_field(json_t *object, const char *key, const char *text, const char *name, char separator);

/* Sets `key` to the contents of the short file `name` in `folder`, if it can be read. */
void set_file_value(json_t *object, const char *key, const char *folder, const char *name);
