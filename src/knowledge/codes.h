/* The numbers by which APIs and systems report failures, from knowledge/codes.toml. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum code_family {
    CODE_EXIT,
    CODE_SIGNAL,
    CODE_WINDOWS_STATUS,
    CODE_WINDOWS_ERROR,
    CODE_OPENCL,
    CODE_LEVEL_ZERO,
    CODE_SYCL,
    CODE_CUDA,
    CODE_VULKAN,
};

/* An API's name for a code, or null. */
const char *code_name(enum code_family family, long long value);

/* What a code of this name says, as a clause; or null. */
const char *code_meaning(const char *name);

/* The words before a number in a log. `after` and `with` are patterns (logs/patterns.h); `with` is
 * null or must hold too. */
struct code_cue {
    enum code_family family;
    bool is_in_number; /* the words are the number's own first digits */
    const char *after, *with;
};

/* The surer ones come first. */
extern const struct code_cue code_cues[];
extern const size_t code_cue_count;

struct code_name {
    const char *name;
    long long value;
};

struct code_table {
    enum code_family family;
    struct {
        const struct code_name *items;
        size_t count;
    } names;
};

extern const struct code_table code_tables[];
extern const size_t codes_count;

struct code_meaning {
    const char *word, *meaning;
};

extern const struct code_meaning code_meanings[];
extern const size_t code_meaning_count;
