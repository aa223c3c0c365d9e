/* One check's cases, over the workers that it takes: when one dies in a case, the next carries on.
 *
 * The check stays the first worker's run, so it has died if any has. Its result gets the sums that
 * compute/check.h describes. */
#pragma once

#include "base/json.h"

struct case_progress {
    json_t *check;
    json_t *plan;      /* as in compute/tally.h, in one piece */
    struct text marks; /* of the cases that are behind us */
    struct text other_marks;
    bool carries_on, outlasts_hangs;
    int hangs; /* may start above 0, for those of the device's earlier checks */
};

/* Takes in a run that has ended, `check` itself first. Returns whether a new worker is to carry on.
 */
bool case_progress_take(struct case_progress *progress, json_t *run);

/* Adds to a check's order (compute/request.h) where that worker starts. */
void case_progress_direct(const struct case_progress *progress, json_t *order);

/* Writes the sums into the check, and releases the rest. */
void case_progress_close(struct case_progress *progress);
