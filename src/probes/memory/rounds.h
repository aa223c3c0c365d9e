/* The pattern test of one device. A round takes memory, fills all of it and then verifies all of
 * it, with the pattern and with its inverse.
 *
 * The result has
 *   budget          {bytes, bound} (memory/budget.h)
 *   round?          {tested, largest, faults (memory/sweep.h), complete?, stopped?}: the bytes that
 *                   hold the pattern, in all and in the largest buffer, and why there are no more
 *   small_round?    the same in small buffers, after whole samples were wrong with one over 4 GiB
 *   refused?        {bytes, failure}: the first buffer was refused before and after a round that
 *                   held as much in smaller ones */
#pragma once

#include "probes/compute/device.h"

/* Returns null, or the failure that ended the test. */
json_t *rounds_run(struct compute_device *device, const json_t *properties, const json_t *check);
