/* Checking one device in a worker, step by step.
 *
 * The result has
 *   cases    {passed, failed, unsupported}; a case whose kernel could not run has failed
 *   errors?  calls that failed, each with its step: context, build, kernel, upload, launch, read
 * back wrong?   for each wrong case its name, op, type and faults (tensor/judge.h) copy_damaged?,
 * build_logs?, features? */
#pragma once

#include "compute/device.h"
#include "probe.h"

void check_device(const struct api_probe *api, void *handle, enum level level, uint64_t seed);
