/* The changes of environment under which an app gets the libraries that it should. */
#pragma once

#include "base/json.h"

/* As app_path_that_mends(). */
json_t *mending_path(const char *backend);

/* Adds `mended_by` and `cured_by` (app/app.h). */
void mending_describe(json_t *facts);
