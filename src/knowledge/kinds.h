/* Every kind of finding, from knowledge/kinds. Causes come before FIRST_SYMPTOM, in the order of
 * the chain from hardware to results, which is how findings of one severity sort. Symptoms stand
 * alone when no cause is found. */
#pragma once

#include <stdbool.h>

#include "knowledge/clues.h"
#include "knowledge/generated/finding_kind.h"

/* The last two are Linux too, but their GPU's driver comes from Windows or with Jetson Linux, and a
 * distribution's would displace it. */
enum platform { PLATFORM_LINUX, PLATFORM_WINDOWS, PLATFORM_WSL2, PLATFORM_JETSON, PLATFORM_COUNT };

struct kind_row {
    const char *id;
    const char *link;    /* the line of the summary that it belongs to */
    const char *title;   /* each {...} stands for the next argument */
    const char *meaning; /* what it is, and how doctor tells */
    const char *remedy;  /* the advice when a rule or a message has nothing more exact */
    const char *remedy_on[PLATFORM_COUNT]; /* null where `remedy` holds */

    /* Set for a kind that a message has as a cause: its title there, and the command that would
     * settle it. */
    const char *as_cause, *check;
    /* A log that shows clues of a group, and none of those of that group that `only_with` has,
     * rules the cause out. */
    struct clue_list only_with, proved_by, hinted_by, doubted_by;
};

extern const struct kind_row kind_rows[FINDING_KIND_COUNT];

/* In any letter case. */
bool kind_with_id(const char *id, enum finding_kind *kind_ret);

/* All ids, separated by spaces. The caller frees it. */
char *kind_ids(void);

const char *kind_remedy(enum finding_kind kind, enum platform platform);
