/* Reading one file of a scan from start to end. */
#pragma once

#include "os/sha256.h"
#include "probes/weights/scan.h"

/* Returns whether it came to the end. `hash` may be null. `limit` is by os_now(), or 0 for none. */
bool stream_file(struct scan *scan, struct os_sha256 *hash, double limit);
