/* Scans of a model's weights, for a header without damage. Each returns facts that the caller owns:
 *
 *   bytes, tensors: those of the model; bytes_read, tensors_read: how many the scan saw; seconds
 *   stopped?: the reason (report/outcome.h), if it was told to stop
 *   out_of_time?: a sample left out places, or runs of zeros, because the disk is slow
 *   unreadable[]?: file, byte
 *   non_finite[]?: file, tensor, type, is_scale, byte of its first; non_finite_tensors: how many
 *   zeros[]?: runs that sound weights do not have; zero_runs and zero_bytes count them all
 *     file, start, end, first_tensor, last_tensor, tensors, reaches_end, has_hole
 *     sign: "torn" (a row of `tensor`), "vital" (all of `tensor`), "spans" or "all"
 *   blank[]?: the names of some matrices that are all zeros, which alone is no damage
 *   checksums[]?: file, expected, is_declared (weights/checksum.h), and `actual` if it was read
 *
 * The lists of damage have only the first few. */
#pragma once

#include "formats/model_header.h"
#include "worker/pool.h"

/* Reads a part of every tensor, within a fixed time. Only the deadline and the display of progress
 * are taken from `settings`. */
json_t *weights_sample(const struct model_header *header, bool is_quick,
                       const struct pool_settings *settings);

json_t *weights_read_all(const struct model_header *header, const struct pool_settings *settings);
