/* GPUs that the PCI bus does not show: in a sandbox without one, on a Jetson, and under WSL2. */
#pragma once

#include "base/json.h"

/* Adds them to `gpus` in the facts of the bus. It also sets `jetson`, and `windows_drivers` to the
 * vendor ids of the graphics drivers that Windows shares with WSL2. */
void hidden_gpus_add(json_t *facts);
