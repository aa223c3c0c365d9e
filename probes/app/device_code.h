/* The GPU code that is built into an app's files. */
#pragma once

#include "base/json.h"

/* Adds `device_code` to each of the backends in `app` (app/app.h) that should have some. */
void device_code_describe(json_t *app);
