/* From facts to findings and a verdict. Nothing here does any I/O. */
#pragma once

#include "base/json.h"

/* Builds the whole report (docs/report.schema.json) around `request`, which says what was asked
 * for, and `facts`. The caller owns it. */
json_t *diagnose(json_t *request, json_t *facts);
