/* The changes of environment under which an app gets the libraries that it should. */
#pragma once

#include "base/json.h"

/* As app_path_fix(). */
json_t *path_fix_for(const char *backend);

/* Adds `mended_by` and `cured_by` (app/app.h). */
void path_fix_describe(json_t *facts);
