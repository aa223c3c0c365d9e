/* What the machine's GPU drivers need of the libraries that an app brings. */
#pragma once

#include "base/json.h"

/* Adds a hazard (app/app.h) for each version that a driver needs and the app's C++ runtime lacks.
 */
void driver_needs_describe(json_t *app);
