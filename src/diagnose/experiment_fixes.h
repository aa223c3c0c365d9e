/* Saying what an experiment (experiment/experiment.h) did. */
#pragma once

#include "diagnose/diagnosis.h"

/* Adds the experiment as a fix that is marked with its outcome, and says what was `seen` under it.
 * One that worked goes before the fixes that were not tried. */
void fix_from_experiment(const struct diagnosis *diagnosis, json_t *finding,
                         const json_t *experiment);

/* Lower for a change that does less, and that is nearer to the cause. */
size_t experiment_rank(const json_t *experiment);
