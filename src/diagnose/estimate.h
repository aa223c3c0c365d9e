/* The report's account of how its model fits. */
#pragma once

#include "diagnose/situation/diagnosis.h"

/* `facts.model.estimate`, for a sound model. The caller owns it. Sizes are in bytes.
 *
 *   outcome     "fits", "partly", "no" or "unknown", for the settings as the app would use them
 *   context, cache, working, total, where, on_gpu, layers?, has_unknown_gpu: for those too
 *   shortened_from?   the context that the app would begin with, and find too long
 *   counted_by_app?, most_tokens_per_second?
 *   plan?       those settings (report/settings.h) if they fit, or else the first advice
 *   flags?      the plan as the app takes it
 *   needs?      of the plan: host, and devices[] {id, buffers, bytes with the driver's share} */
json_t *estimate_of(const struct diagnosis *diagnosis);
