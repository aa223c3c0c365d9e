/* A compiler's log, whose size comes from the driver and cannot be trusted. */
#pragma once

#include "base/json.h"

/* A zeroed block for a log of `*size` bytes. An absurd size is set to 0. */
char *build_log_new(size_t *size);

/* Makes the start of the log the failure's message or, after a success, reports it under
 * `build_logs`. Frees the log. */
void build_log_report(char *log, json_t *failure);
