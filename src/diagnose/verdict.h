/* From settled findings to the verdict. */
#pragma once

#include "diagnose/diagnosis.h"

/* Sets verdict, cpu_only and summary. A note that makes the verdict unknown gets the flag
 * `unsettled`. */
void verdict_give(const struct diagnosis *diagnosis, json_t *report);
