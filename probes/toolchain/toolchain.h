/* How an app was built, and whether the user's SYCL compiler works. */
#pragma once

#include "base/json.h"

struct pool_settings;

/* `facts.cmake`: what CMake's cache says about the build of `app` (app/app.h). Null without one. */
json_t *cmake_describe(const json_t *app);

/* `facts.toolchain`. It runs the compiler in workers. `facts` holds those collected so far. */
json_t *toolchain_try(const struct pool_settings *settings, const json_t *facts);

/* In a worker: answers the request {toolchain: `request`}. */
void toolchain_serve(const json_t *request);
