/* The parts of rule_model(). */
#pragma once

#include "diagnose/diagnosis.h"

/* Findings for the `damage` of a model (model/model.h). */
void judge_model_damage(struct diagnosis *diagnosis, const json_t *model);

/* Findings on whether a sound model fits. It leaves the sums in the model's `estimate`: context,
 * cache, working, total, where, on_gpu, has_unknown_gpu, layers?, and outcome ("fits", "partly",
 * "no" or "unknown"). */
void judge_model_memory(struct diagnosis *diagnosis, json_t *model);
