/* Evidence from the things that workers report. */
#pragma once

#include "diagnose/situation/descriptions.h"

/* Quotes other software, such as the dynamic linker. */
void evidence_of_words(struct finding *finding, const char *words);

/* Adds a failed call, and what it was about; a build log goes into the finding's `output`. */
void evidence_of_failure(struct finding *finding, const json_t *failure);

/* Adds the crash, the step and the last output of a run that died. */
void evidence_of_death(struct finding *finding, struct run run);

/* Gives the finding the last lines that the drivers printed in a run, unless it has output already.
 */
void evidence_of_output(struct finding *finding, struct run run);

/* Says why a device has no check. */
void evidence_of_listing_only(struct finding *finding, const struct device *device);
