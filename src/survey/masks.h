/* Honouring a device mask on an API or driver that the mask itself does not reach. */
#pragma once

#include "base/json.h"

/* The variable that hides this device's card from its maker's own APIs, or null. The card
 * may be another job's, so doctor leaves it alone. `apis` holds the facts of the other APIs. */
const char *mask_hiding(const json_t *device, const json_t *apis);
