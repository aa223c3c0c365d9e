/* From the findings of a log to the document that `doctor explain` prints
 * (docs/reference/explain.md).
 */
#pragma once

#include "logs/findings.h"

/* Not yet redacted. Its member `identities` is for redaction to learn from, and must then be
 * removed. */
json_t *explanation_of(const struct log_findings *findings, const char *file);
