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

#include "base/json.h"

struct pool_settings;

/* At the full level, adds their outcomes to `facts`, whose surveys are done. */
void memory_examine(const struct pool_settings *settings, const json_t *request, json_t *facts);

struct api_probe;
struct listed_device;

/* In a worker: answers a request whose `check` has the member `memory`. That is {peer: {index,
 * name}} for copies, and otherwise {speed?, free?}: whether to time it, and the card's free memory
 * as some API measured it. */
void memory_serve(const struct api_probe *api, const struct listed_device *device,
                  const json_t *check);
