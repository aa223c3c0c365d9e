/* Taking identities and secrets out of a report. The time taken is linear in its size. */
#pragma once

#include "base/json.h"

/* A new report, marked `redacted`, that shares with the old the parts that had nothing to hide. One
 * that has the mark already loses only what an earlier release left in it. */
json_t *redacted_copy(const json_t *report);

/* One of doctor's own error messages, without homes, users, this host and credentials. The rest
 * repeats what the user typed, and must stay to be understood. The caller frees it. */
char *redacted_complaint(const char *text);

/* Says that this process reports on its own machine, so that no other home than the user's may be
 * called ${HOME}. `program` is null, or the arguments of `doctor run`, whose secrets and prompts
 * are then hidden wherever they appear; it must outlive all redaction. */
void redact_as_own_machine(char *const *program);
