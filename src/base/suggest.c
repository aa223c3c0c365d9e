#include "base/suggest.h"

#include <ctype.h>
#include <string.h>

#define LONGEST_WORD 64

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool alike(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, replacements and swaps of neighbours each count as one. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t rows = smaller(strlen(a), LONGEST_WORD);
    size_t columns = smaller(strlen(b), LONGEST_WORD);
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (!i || !j) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
                                 cost[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

const char *closest_choice(const char *word, const struct strings *choices)
{
    const char *best = NULL;
    size_t best_distance = 2 + strlen(word) / 6;
    FOR_EACH_STRING (choice, *choices) {
        bool abbreviates = strlen(word) >= 3 && starts_with(choice, word);
        size_t distance = abbreviates ? 1 : edit_distance(word, choice);
        if (distance < best_distance) {
            best = choice;
            best_distance = distance;
        }
    }
    return best;
}

char *suggest(const char *word, const char *choices)
{
    AUTO_STRINGS struct strings list = strings_split(choices, " ");
    const char *closest = closest_choice(word, &list);
    if (closest)
        return format("did you mean '%s'?", closest);
    AUTO_FREE char *all = strings_join(&list, ", ");
    return format("choose from %s", all);
}
