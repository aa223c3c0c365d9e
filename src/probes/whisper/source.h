/* The order's model, as libwhisper reads it through callbacks. */
#pragma once

#include "probes/whisper/library.h"

/* One is open at a time. It shows progress as load/load.h does. If `is_dry`, it passes over the
 * weights, and leaves the library's memory for them untouched. */
struct whisper_loader *whisper_open_source(const json_t *order, bool is_dry);

/* Whether the host's memory ran out. The library takes that for the end of the file. */
bool whisper_source_was_stopped(void);
