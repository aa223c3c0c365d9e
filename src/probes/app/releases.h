/* ggml's libraries that are not of one release with the libggml-base that they get. */
#pragma once

#include "base/json.h"

/* Adds a hazard of the kind "release" (app/app.h) for each, once the layout has its backends. */
void releases_compare(json_t *layout);
