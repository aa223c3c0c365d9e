/* The parts of rule_toolchain(). */
#pragma once

#include "diagnose/diagnosis.h"

/* What `facts.cmake` shows about the configuration and debug symbols. */
void judge_build_folder(struct diagnosis *diagnosis, const json_t *cmake);

/* Whether there is a SYCL compiler, and whether the build has it. */
void judge_compiler_choice(struct diagnosis *diagnosis);

/* Adds the fix of sourcing the setvars.sh that belongs to the compiler. Null if it has none. */
json_t *fix_by_activating(const struct diagnosis *diagnosis, json_t *finding,
                          const json_t *compiler);
