/* How an app was built, and whether the user's SYCL compiler works.
 *
 * `facts.cmake`:
 *   folder, source?, generator?, multi_config
 *   build_type?      CMAKE_BUILD_TYPE
 *   configuration?   the one that the app belongs to; with several, the name of its folder
 *   configuration_types?
 *   c?, cxx?         {path, arguments?, id?, version?, takes_sycl_flag?}
 *   flags            {CMAKE_..._FLAGS...: value}, of the compilers and the linker
 *   options[]        the GGML_ options that are on
 *   binaries[]       the app's files that this build makes: {path} and formats/debug_info.h
 *   has_sycl_backend
 *   unbuilt?         why the folder is no app yet
 *   damage?          why a part of the cache was not read
 *
 * `facts.toolchain`:
 *   problem?                  why nothing could be tried
 *   compiler?, passed_over[]? see toolchain/compiler.h
 *   builds[]?                 an attempt in a release configuration, and one in Debug
 *   runtime?                  {name, found?, folder, environment}: the compiler's own runtime, if
 *                             the programs got further with it than as things stand
 * An attempt has
 *   configuration, definitions[], flags[], link_flags[]
 *   stage            where it stopped (toolchain/stage.h)
 *   job              its last command (toolchain/jobs.h)
 *   with_assertions? {stage, job}: how it failed until -U_GLIBCXX_ASSERTIONS was added
 *   cure_failed?     that flag was tried, and changed nothing
 *   unfinished_retry? the job of an experiment that was cut short
 *   as_given?        {stage, job}: how it failed without `runtime` */
#pragma once

#include "base/json.h"

struct pool_settings;

/* `facts.cmake` for the build of `app` (app/app.h). Null if it has no CMake cache. */
json_t *cmake_describe(const json_t *app);

/* Whether the compiler is to be tested: --toolchain asks for it, or the app is a CMake build that
 * should have a SYCL backend and has none. */
bool toolchain_is_wanted(const json_t *request, const json_t *facts);

/* `facts.toolchain`. It runs the compiler in workers. `facts` holds those collected so far. */
json_t *toolchain_try(const struct pool_settings *settings, const json_t *facts);

/* In a worker: answers the request {toolchain: `request`}. */
void toolchain_serve(const json_t *request);
