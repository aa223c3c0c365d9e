/* Putting untrusted text into commands that a user will paste or evaluate. */
#pragma once

#include <stdbool.h>

/* One POSIX shell word with exactly this value. Control characters other than newline appear only
 * as octal escapes. The caller frees it. */
char *shell_quote(const char *value);

/* Whether a shell accepts this as a variable's name. */
bool shell_is_name(const char *name);

/* "export NAME=value", or "unset NAME" for a null value. A name that a shell would not take gives a
 * command that does nothing. The caller frees it. */
char *shell_assignment(const char *name, const char *value);
