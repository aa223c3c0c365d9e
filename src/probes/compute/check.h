/* Checking one device in a worker, step by step.
 *
 * Once survey/case_progress.h has added up what the workers sent, the result has
 *   cases          {passed, failed, unsupported, left_out?}; a case has also failed if its kernel
 *                  could not run, or its worker died in it
 *   outcomes       {op: {type: marks}} (report/marks.h), for the cases of the plan
 *   errors?        some of the calls that failed, each with its step: context, build, kernel,
 *                  upload, launch or read back. `in_case` says that the subject is a case's name.
 *   error_counts?  {step: how many there were}
 *   wrong?         some wrong cases, each with its `case`, `kernel` and faults (tensor/judge.h)
 *   deaths?        [{crash, case?, kernel?}] without stacks, if the first worker died in a case
 *   abandoned?     kernels that died too often to go on with
 *   stopped?       why the end of the plan was left out
 *   usage?         after contention, the device with its free memory as it was then
 *   copy_damaged?, build_logs?, features? */
#pragma once

#include "probes/common/probe.h"
#include "probes/compute/device.h"
#include "probes/compute/listing.h"

void check_device(const struct api_probe *api, const struct listed_device *listed, enum level level,
                  uint64_t seed);
