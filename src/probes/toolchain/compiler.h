/* Which SYCL compiler the user would build with.
 *
 * A candidate has
 *   origin     "cache", "CXX", "PATH", or "installed" for one that nothing has activated
 *   name       as it was given
 *   path?, command[]?  the program if it exists, and that with the arguments that belong to it
 *   version?, installed_in?  what it says of itself
 *   starts, has_sycl
 *   job?       the last command that asked it (toolchain/jobs.h) */
#pragma once

#include "worker/pool.h"

/* Asks one candidate after another. Sets `compiler` in `toolchain` to the one to test, if any, and
 * `passed_over` to those before it. `cmake` may be null; `probe` is kernels/has_sycl.sycl on disk.
 */
void compiler_find(json_t *toolchain, const struct pool_settings *settings, const json_t *cmake,
                   const char *probe);

/* The folder in which the compiler keeps its own copy of a library, or null. The caller frees it.
 */
char *compiler_folder_with(const json_t *compiler, const char *library);
