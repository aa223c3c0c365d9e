/* Reading text that may not be valid UTF-8. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define UTF8_REPLACEMENT 0xFFFDU

/* Decodes the first character of at least one byte and returns how many bytes it took.
 * An invalid byte is taken alone and gives UTF8_REPLACEMENT. */
size_t utf8_decode(const char *bytes, size_t length, uint32_t *character_ret);

/* A copy in which invalid bytes and NULs are replaced. The caller frees it. */
char *utf8_repair(const char *bytes, size_t length);

/* Whether the string holds the mark that repair leaves, so that its original bytes are lost. */
bool utf8_was_repaired(const char *string);
