/* Reading some places of one file of a scan. */
#pragma once

#include "probes/weights/scan.h"

/* Reads the start of each tensor, and then `pages` that are evenly spread, until `limit` by
 * os_now(). Then follows the zeros that it met to their ends, and takes the time for that from
 * `*spare_seconds`. Returns whether it did all of that. */
bool sample_file(struct scan *scan, size_t pages, double limit, double *spare_seconds);
