/* Sentences for the things that workers report. */
#pragma once

#include "base/json.h"

/* "clBuildProgram returned CL_BUILD_PROGRAM_FAILURE (-11)". The caller frees it. */
char *describe_failure(const json_t *failure);

/* What tensor_judge() found, such as "3 of 99 results are NaN or infinite". The caller frees it. */
char *describe_faults(const json_t *faults);

/* "it dies of SIGSEGV (stack overflow)" and the like. The caller frees it. */
char *describe_crash(const json_t *crash);

/* Adds a failed call, and what it was about, to a finding; a build log goes into its `output`. */
void evidence_of_failure(json_t *finding, const json_t *failure);

/* Adds the crash, the step and the last output of a run that died. */
void evidence_of_death(json_t *finding, const json_t *run);

/* Gives the finding the last lines that the drivers printed in a run, unless it has output already.
 */
void evidence_of_output(json_t *finding, const json_t *run);
