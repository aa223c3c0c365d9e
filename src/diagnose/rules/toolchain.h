/* The parts of rule_toolchain(). */
#pragma once

#include "diagnose/rules/proposals.h"

/* Whether there is a SYCL compiler, and whether the build has it. */
void judge_compiler_choice(const struct diagnosis *diagnosis);

/* Adds the fix of sourcing the setvars.sh that belongs to the compiler. Null if it has none. */
struct fix *fix_by_activating(const struct diagnosis *diagnosis, struct finding *finding,
                              const json_t *compiler);
