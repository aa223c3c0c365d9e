/* The clues (knowledge/clues.h) that one log has given. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "knowledge/clues.h"

/* Zero-initialise it. */
struct clues {
    uint64_t lines[CLUE_COUNT]; /* where each was first seen; 0 for never */
};

void clues_add(struct clues *clues, enum clue clue, uint64_t line);

/* Adds those that follow from the others. */
void clues_conclude(struct clues *clues);

bool clues_have_any(const struct clues *clues, struct clue_list list);
bool clues_have_group(const struct clues *clues, enum clue_group group);
