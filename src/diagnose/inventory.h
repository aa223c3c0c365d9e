/* What the machine has: devices, the cards that they are, and the state of each API. */
#pragma once

#include "diagnose/diagnosis.h"

/* Fills the diagnosis's apis, devices and cards. */
void inventory_take(struct diagnosis *diagnosis);

/* The report's `devices`. */
json_t *inventory_devices(const struct diagnosis *diagnosis);

/* The report's `runtimes`: [{api, installed, summary}]. */
json_t *inventory_runtimes(const struct diagnosis *diagnosis);

/* A few words on what an API offers, such as "2 devices (GPU, CPU)". The caller frees them. */
char *runtime_summary(const json_t *api);

/* Whether the API's loader was found: by the worker if one ran, and otherwise on disk. */
bool runtime_has_loader(const json_t *api);
