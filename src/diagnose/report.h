/* The JSON of a finished diagnosis. */
#pragma once

#include "diagnose/verdict.h"

json_t *report_of(const struct diagnosis *diagnosis, struct judgement judgement);
