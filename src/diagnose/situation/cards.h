/* Which devices are the same physical card. */
#pragma once

#include "diagnose/situation/diagnosis.h"

/* Makes the diagnosis's cards from the PCI bus and from the devices, and gives every device that is
 * not a CPU its card. */
void cards_join(struct diagnosis *diagnosis);

/* Adds a card with the properties in `json`, which it takes over. */
struct card *cards_add(struct diagnosis *diagnosis, json_t *json);

/* WSL2's bus shows only Microsoft's virtual adapter. This adds a card, marked `inferred`, for each
 * maker whose GPU seems to be there although no API lists it. Call it after cards_join(). */
void cards_infer_under_wsl2(struct diagnosis *diagnosis);
