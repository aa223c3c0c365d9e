/* Turning what the rules of a phase propose into findings, and giving each symptom and each gap one
 * cause. */
#pragma once

#include "diagnose/rules/rules.h"

/* Takes the proposals of this phase and rank; call it for the strongest rank first. Among equal
 * ranks the cause that comes first in the chain wins. The order of `proposals` does not matter. */
void elect(struct diagnosis *diagnosis, const struct proposal *proposals, size_t count,
           enum phase phase, enum rank rank);

/* Applies finding_limit() once the phase's elections are over. */
void apply_limits(const struct proposal *proposal);

/* The rest takes effect at once, and is for what follows from an experiment. */

/* The finding that a draft becomes or joins; for a finding, itself. */
struct finding *adopt(struct diagnosis *diagnosis, const struct finding *draft);

/* Does nothing if the symptom has a cause, or if that would close a circle. */
void set_cause(struct finding *symptom, struct finding *cause);

void add_explained_gap(struct finding *cause, struct gap gap);
