/* What a report says, read once for every format. A saved report may lack any member. */
#pragma once

#include "base/json.h"

enum verdict { VERDICT_READY, VERDICT_INSPECTED, VERDICT_NOT_READY, VERDICT_UNKNOWN, VERDICTS };

/* Unknown also for a missing verdict, and for one that this release does not know. */
enum verdict verdict_of(const json_t *report);
/* As in the report: "not-ready". */
const char *verdict_id(enum verdict verdict);
/* Words that start with the verdict, say "CPU only" if so, and name the options that narrowed it.
 * The caller frees them. */
char *verdict_sentence(const json_t *report);
char *verdict_without_narrowing(const json_t *report);
bool is_cpu_only(const json_t *report);

/* A shallow copy in which causes are found at once. finding_cause(), finding_is_root() and
 * fix_is_advised() take only such a report. */
json_t *report_with_index(const json_t *report);

/* Whether the finding is one of those that make the verdict "not ready". */
bool finding_fails_run(const json_t *report, const json_t *finding);
/* Whether it is shown only on request. A busy device, and what is `unsettled`, are no faults, but
 * explain a verdict. */
bool finding_is_note(const json_t *finding);
/* The finding that it follows from, or null. */
const json_t *finding_cause(const json_t *report, const json_t *finding);
/* Whether no cause stands for it: it has none, or that was waived or is only a note. */
bool finding_is_root(const json_t *report, const json_t *finding);
/* "error", "warning, which fails under --strict", "error, waived" and so on. */
const char *finding_weight(const json_t *report, const json_t *finding);
/* Whether a brief view shows this fix of the finding. */
bool fix_is_advised(const json_t *report, const json_t *finding, const json_t *fix);
/* The finding that explains a verdict of "not ready" or "unknown", or null. */
const json_t *leading_finding(const json_t *report);

/* Its status, but "alone" for one that passed only without the other drivers. */
const char *device_shown_status(const json_t *device);
