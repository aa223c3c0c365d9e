/* What the rules on a program under `doctor run` share. Its facts are in run/program.h. */
#pragma once

#include "diagnose/diagnosis.h"

/* A run that was stopped proves nothing. This comes after the rules that an incomplete check
 * silences, since the machine's own check is complete. */
void rule_program_stopped(struct diagnosis *diagnosis);

/* For a failure that has `unreadable`. Returns the finding. */
json_t *add_unreadable_file(struct diagnosis *diagnosis, const json_t *failure);
/* Such as "does not exist". */
const char *describe_file_trouble(const json_t *failure);

void add_killed_process(struct diagnosis *diagnosis, const json_t *program, const json_t *killed);
void fix_by_finding_killer(json_t *finding);
