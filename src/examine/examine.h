/* One whole examination of the machine. */
#pragma once

#include "cli/options.h"

/* Collects the facts and diagnoses them. The caller owns the report. */
json_t *examine(const struct options *options);

/* The same after `doctor run`. `program` becomes `facts.program`. */
json_t *examine_after(const struct options *options, json_t *program);
