/* Every option, and how its value is read. */
#pragma once

#include "cli/options.h"

struct option {
    const char *name, *help;
    const char *alias; /* may be null */
    const char *value; /* its name in the help; null for a flag */
    /* Returns null, or what is wrong with the value, which the caller frees. */
    char *(*take)(struct options *options, const char *value);
    size_t flag; /* the offset of a flag in struct options */
};

extern const struct option known_options[];
extern const size_t known_option_count;
