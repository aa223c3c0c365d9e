/* Questions about `facts.toolchain` and `facts.cmake` (toolchain.h). They read nothing else. */
#pragma once

#include "base/json.h"

#define ASSERTIONS_MACRO "_GLIBCXX_ASSERTIONS"

/* What an attempt has to get through, in order. */
enum stage {
    STAGE_COMPILE,
    STAGE_LINK,
    STAGE_START,
    STAGE_DEVICE,
    STAGE_COMPUTE,
    STAGE_RESULTS,
    STAGE_DONE,
};

enum stage stage_of(const json_t *attempt);
void stage_set(json_t *attempt, enum stage stage);

/* The name of a configuration's own variant of a variable, such as CMAKE_CXX_FLAGS_DEBUG. The
 * caller frees it. */
char *cmake_variable_for(const char *variable, const char *configuration);

/* A variable's flags, followed by those of the configuration. The caller frees them. */
char *cmake_flags_for(const json_t *cmake, const char *variable, const char *configuration);

bool cmake_wants_sycl(const json_t *cmake);
