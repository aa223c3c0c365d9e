/* Quoting a program that handles prompts. Any of its messages may hold one, so only what reads as a
 * message is kept, and <text> stands for the rest. The caller frees each result. */
#pragma once

#include <stdbool.h>

/* The start of an exception's message, or of another whose start is known. */
char *quotable_message(const char *message);

/* The part of a log's line around `match`, the words that were recognised; these may be empty.
 * `follows_text` says that the program was printing a prompt or an answer. */
char *quotable_line(const char *line, const char *match, bool follows_text);
