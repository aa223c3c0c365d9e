/* What the experiments (experiment/experiment.h) prove. */
#pragma once

#include "diagnose/situation/diagnosis.h"

/* Each goal of the API's experiments goes to the smallest change that met it. That change becomes
 * the fix of the cause that is known, or else names the cause. */
void prove_by_experiments(struct diagnosis *diagnosis, const char *api);

/* Tells, with each fault that nothing cured, what was tried. */
void note_failed_experiments(struct diagnosis *diagnosis);
