/* Trying a driver with its cache in a folder that can be written. */
#pragma once

#include "probes/common/proposals.h"

/* For the folders of `facts.caches`. The trial runs in doctor's scratch folder, so the proposal has
 * an `advice` too: the same change, with a folder beside that one. */
void propose_writable_caches(struct proposals *proposals);
