/* From facts to findings and a verdict. Nothing here does any I/O. */
#pragma once

#include "base/json.h"

/* Builds the whole report (docs/report.schema.json) around `request`, which says what was asked
 * for, and `facts`. It changes neither. The caller owns the report. */
json_t *diagnose(json_t *request, json_t *facts);

/* The same report, from the rules in an order that the seed chooses. */
json_t *diagnose_shuffled(json_t *request, json_t *facts, uint64_t seed);

/* The next plan (report/settings.h) whose memory the diagnosis would rather have from the app than
 * calculate, or null. The facts must have a sound model. The caller owns the result. */
json_t *diagnose_unasked_plan(const json_t *request, const json_t *facts);
