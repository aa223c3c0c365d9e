/* Checking one device in a worker, step by step.
 *
 * The result has
 *   cases    {passed, failed, unsupported}; a case whose kernel could not run has failed
 *   errors?  calls that failed, each with its step: context, build, kernel, upload, launch, read
 * back wrong?   for each wrong case its name, op, type and faults (tensor/judge.h) copy_damaged?,
 * build_logs?, features?
 *   usage?   after contention, the device with its free memory as it was then */
#pragma once

#include "compute/device.h"
#include "compute/listing.h"
#include "probe.h"

void check_device(const struct api_probe *api, const struct listed_device *listed, enum level level,
                  uint64_t seed);
