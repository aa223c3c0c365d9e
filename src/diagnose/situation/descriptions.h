/* Words for the things that workers report. The caller frees them. */
#pragma once

#include "diagnose/situation/diagnosis.h"

/* "clBuildProgram returned CL_BUILD_PROGRAM_FAILURE (-11)". */
char *describe_failure(const json_t *failure);

/* What tensor_judge() found, such as "3 of 99 results are NaN or infinite". */
char *describe_faults(const json_t *faults);

/* "it dies of SIGSEGV (stack overflow)" and the like. */
char *describe_crash(const json_t *crash);

/* What an API offers, such as "2 devices (GPU, CPU)". */
char *describe_runtime(const struct api *api);

char *reason_for_gap(const struct diagnosis *diagnosis, const struct card *card,
                     const struct api *api);
