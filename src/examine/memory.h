/* Pattern tests of the devices' memory, and copies between cards.
 *
 * facts.memory has
 *   tests[]   {device, and `skipped` (why) or the members of a run (worker/pool.h)}
 *   copies[]  {device, peer, and the same}, one for both directions between two devices
 *   speeds[]  {device, and the same}, for each card whose memory passed (speed/speed.h)
 *
 * The result of each may have `skipped`, and `error`, the failure that ended it. The rest is
 * described in memory/rounds.h and memory/copies.h. */
#pragma once

#include "worker/pool.h"

/* At the full level, adds their outcomes to `facts`, whose surveys are done. */
void memory_examine(const struct pool_settings *settings, const json_t *request, json_t *facts);
