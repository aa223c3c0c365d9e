/* One whole examination of the machine. */
#pragma once

#include "cli/options.h"

/* Collects the facts and diagnoses them. The caller owns the report. */
json_t *examine(const struct options *options);
