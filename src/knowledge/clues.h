/* What the lines of a log can show of the machine and the run, from knowledge/clues.toml. */
#pragma once

#include <stddef.h>

#include "knowledge/generated/clue.h"

/* The clues of a group are alternatives to each other. */
enum clue_group {
    CLUE_GROUP_NONE,
    CLUE_GROUP_SYSTEM,
    CLUE_GROUP_MAKER,
    CLUE_GROUP_BACKEND,
    CLUE_GROUP_INTEL_FORM,
    CLUE_GROUP_COUNT,
};

struct clue_row {
    const char *shows;        /* completes "line 7 shows" */
    const char *any, *unless; /* patterns (logs/patterns.h); null for a clue that is worked out */
    enum clue_group group;
};

extern const struct clue_row clue_rows[CLUE_COUNT];

struct clue_list {
    const enum clue *items;
    size_t count;
};
