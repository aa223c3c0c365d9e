/* Where a plan (report/settings.h) puts a model's weights, in libllama's terms. */
#pragma once

#include "probes/llama/params.h"

/* Fills in the devices, the layers, the split and the overrides. What they point to stays valid
 * until the next call. */
void llama_place_as_planned(struct llama_model_choices *choices, const json_t *plan);
