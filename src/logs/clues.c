#include "logs/clues.h"

#include "base/memory.h"

static const enum clue oneapis[] = {CLUE_ONEAPI_2024, CLUE_ONEAPI_2025, CLUE_ONEAPI_2026};
static const enum clue makers[] = {CLUE_INTEL, CLUE_NVIDIA, CLUE_AMD};

void clues_add(struct clues *clues, enum clue clue, uint64_t line)
{
    if (!clues->lines[clue])
        clues->lines[clue] = line;
}

static void add_if_several(struct clues *clues, enum clue conclusion, struct clue_list list)
{
    size_t count = 0;
    uint64_t last_line = 0;
    for (size_t i = 0; i < list.count; i++) {
        uint64_t line = clues->lines[list.items[i]];
        count += line != 0;
        last_line = line > last_line ? line : last_line;
    }
    if (count > 1)
        clues_add(clues, conclusion, last_line);
}

static void add_if_other_oneapi(struct clues *clues, enum clue need, enum clue release)
{
    for (size_t i = 0; i < COUNT_OF(oneapis) && clues->lines[need] && !clues->lines[release]; i++)
        clues_add(clues, CLUE_OTHER_ONEAPI, clues->lines[oneapis[i]]);
}

void clues_conclude(struct clues *clues)
{
    add_if_other_oneapi(clues, CLUE_NEEDS_2025, CLUE_ONEAPI_2025);
    add_if_other_oneapi(clues, CLUE_NEEDS_2026, CLUE_ONEAPI_2026);
    add_if_several(clues, CLUE_TWO_ONEAPIS, (struct clue_list){oneapis, COUNT_OF(oneapis)});
    add_if_several(clues, CLUE_TWO_MAKERS, (struct clue_list){makers, COUNT_OF(makers)});
    if (clues->lines[CLUE_UNMEASURED])
        clues->lines[CLUE_MEMORY_LEFT] = 0;
}

bool clues_have_any(const struct clues *clues, struct clue_list list)
{
    for (size_t i = 0; i < list.count; i++)
        if (clues->lines[list.items[i]])
            return true;
    return false;
}

bool clues_have_group(const struct clues *clues, enum clue_group group)
{
    for (size_t clue = 0; clue < CLUE_COUNT; clue++)
        if (clues->lines[clue] && clue_rows[clue].group == group)
            return true;
    return false;
}
