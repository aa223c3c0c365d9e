/* What a change of environment does to the drivers that an API gets. A change that brings up a
 * device by choosing other drivers has not mended the one that failed. */
#pragma once

#include "base/json.h"

/* Each compares the facts of an API as things stand with those under a change. */

/* Whether the loader gets the same files, and those that had what they need still have it. A
 * driver that was not found may have been. */
bool drivers_are_kept(const json_t *baseline, const json_t *changed);

/* Whether one driver went and another came that is not a copy of it. */
bool drivers_are_swapped(const json_t *baseline, const json_t *changed);
