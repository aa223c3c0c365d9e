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
 *   unbuilt?         the folder has no program or library yet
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
 *   stage            where it stopped (report/toolchain_stage.h)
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

/* `facts.cmake` for a folder that is configured and has no program or library yet; else null. */
json_t *cmake_describe_unbuilt(const char *given);

/* Whether such a folder is worth examining, although it is no app: the compiler would be tested. */
bool toolchain_takes_unbuilt(const char *given, bool was_asked_for);

/* Adds `facts.toolchain` if --toolchain asks for it, or if the app is a CMake build that should
 * have a SYCL backend and has none. It runs the compiler in workers. For an unbuilt folder it also
 * adds `facts.cmake`. */
void toolchain_examine(const struct pool_settings *settings, const json_t *request, json_t *facts);

/* In a worker: answers the request {toolchain: `request`}. */
void toolchain_serve(const json_t *request);
