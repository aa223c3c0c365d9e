/* Pattern tests of the devices' memory, and copies between cards. */
#pragma once

#include "base/json.h"

struct pool_settings;

/* At the full level, adds their outcomes to `facts`, whose surveys are done. */
void memory_examine(const struct pool_settings *settings, const json_t *request, json_t *facts);

struct api_probe;
struct listed_device;

/* In a worker: answers a request whose `check` has the member `memory`. */
void memory_serve(const struct api_probe *api, const struct listed_device *device,
                  const json_t *check);
