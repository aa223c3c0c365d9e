/* The parts of rule_model(). */
#pragma once

#include "diagnose/rules/proposals.h"

/* Findings for the model's `damage`. */
void judge_model_damage(const struct diagnosis *diagnosis, const struct model *model);

/* Findings on whether a sound model fits. */
void judge_model_memory(const struct diagnosis *diagnosis);
