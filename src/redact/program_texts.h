/* What a program under `doctor run` said as it failed. Rules repeat it in their findings, and it
 * may hold what a client sent or a model wrote. */
#pragma once

#include "redact/redactor.h"

/* Each such text of the report, with what may be shown of it. Call it once all is learned. */
json_t *program_texts_of(struct redactor *redactor, const json_t *report);

/* The redaction of a string that is one of those texts or quotes one; otherwise null. The caller
 * frees it. */
char *program_texts_redact(struct redactor *redactor, const json_t *texts, const char *string);
