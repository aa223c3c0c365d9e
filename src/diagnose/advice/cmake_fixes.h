/* Fixes as commands for a CMake build folder (`facts.cmake` in toolchain/toolchain.h). */
#pragma once

#include "report/finding.h"

/* Adds the fix of setting cache variables, {NAME: value}, and building again, and returns it.
 * `configuration` is the one to build where the generator has several. */
struct fix *fix_by_configuring(struct finding *finding, const json_t *cmake,
                               const json_t *variables, const char *configuration,
                               const char *text);

/* Adds `flag` to the value that a variable has in the cache, for one configuration. */
void variables_add_flag(json_t *variables, const json_t *cmake, const char *variable,
                        const char *configuration, const char *flag);

/* Adds the fix of turning libstdc++'s assertions off, and returns it. `cmake` may be null. */
struct fix *fix_by_dropping_assertions(struct finding *finding, const json_t *cmake,
                                       const char *configuration);

/* "cmake --build FOLDER", with --config where that counts. The caller frees it. */
char *cmake_build_command(const json_t *cmake, const char *configuration);
