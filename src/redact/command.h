/* Redacting a suggested command so that it still runs. */
#pragma once

#include "redact/redactor.h"

/* The command of one of the report's fixes. What the reader's shell knows is taken from there.
 * Anything else that is hidden becomes a variable, which is added to `blanks`; a POSIX shell
 * refuses the command until it is set. The caller frees the result. */
char *redacted_command(struct redactor *redactor, const json_t *report, const json_t *fix,
                       struct strings *blanks);

/* The words of a POSIX command line, without their quotes. Nothing is expanded. */
struct strings words_of_command(const char *command);
