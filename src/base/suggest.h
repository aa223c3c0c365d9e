/* Working out what a mistyped word was meant to be. */
#pragma once

#include "base/text.h"

/* The choice that `word` is a likely slip for, or null if none is close. */
const char *closest_choice(const char *word, const struct strings *choices);

/* "did you mean 'x'?" or, when nothing is close, "choose from a, b, c". `choices` is separated by
 * spaces. The caller frees the result. */
char *suggest(const char *word, const char *choices);
