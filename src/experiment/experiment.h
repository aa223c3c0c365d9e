/* Trying fixes: the same probes again, in changed environments. */
#pragma once

#include "survey/survey.h"

/* Finishes `checks`, whose devices are in `facts`. At the quick level, the experiments that need no
 * fault to call for them only list, and run meanwhile. Returns those, as an array that the caller
 * owns; at other levels, null. */
json_t *experiments_look_beside(struct survey_batch *checks, const json_t *request,
                                const json_t *facts);

/* Returns the experiments that `report` calls for, with their outcomes (experiment/trials.h), as an
 * array that the caller owns. It repeats none of `looks` without need, and with nothing to try, it
 * starts no process. `lasting` marks a change that would also work after doctor has ended. */
json_t *experiments_run(const json_t *report, const json_t *looks,
                        const struct pool_settings *settings);
