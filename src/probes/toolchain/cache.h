/* Reading what CMake has written in a build folder. */
#pragma once

#include "base/json.h"

bool cache_exists_in(const char *folder);

/* The part of `facts.cmake` (toolchain.h) that does not depend on the app. */
json_t *cache_read(const char *folder);

/* The names of the build's targets; none if CMake has not generated it. */
struct strings cache_targets(const char *folder);
