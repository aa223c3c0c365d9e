/* --op, --type and --case, as a report's request or a check's order holds them. */
#pragma once

#include "base/json.h"

bool has_filter(const json_t *request);

/* As on a command line, such as "--op matmul --type q4_0,q8_0". The caller frees it. */
char *filter_as_options(const json_t *request);
