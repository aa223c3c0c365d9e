/* Searching the inherited environment for a culprit that no rule knows. */
#pragma once

#include "experiment/trials.h"

/* Returns an experiment of the kind "search", which the caller owns. If it worked, it removes as
 * little as could be established before the pool's deadline. Masks are never lifted.
 * With `keeps_drivers` it leaves alone what chooses the drivers or supplies their libraries, and
 * says by `spared_some` whether there was any such thing. */
json_t *bisect_environment(const struct trials *trials, const struct subject *subject,
                           bool keeps_drivers);
