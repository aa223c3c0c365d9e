/* Saying what an experiment (experiment/experiment.h) did. */
#pragma once

#include "diagnose/situation/diagnosis.h"

/* Adds the experiment as a fix that is marked with its outcome, and says what was `seen` under it.
 * One that worked goes before the fixes that were not tried. */
void fix_from_experiment(const struct diagnosis *diagnosis, struct finding *finding,
                         const json_t *experiment);

/* Lower for a change that does less, and that is nearer to the cause. */
size_t experiment_rank(const json_t *experiment);

/* Whether its kind is one of these, which spaces separate. */
bool experiment_is(const json_t *experiment, const char *names);

/* The first variable that it changes, or "". */
const char *experiments_variable(const json_t *experiment);
