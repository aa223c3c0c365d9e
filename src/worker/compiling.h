/* Whether a silent worker is compiling kernels, told from samples of its threads' stacks.
 *
 * Use of the processor does not tell, since drivers also spin while they wait for a GPU. A compiler
 * is known by a name on the stack or, where it is built into a stripped driver, by how many
 * different chains of calls the samples find. A wait has only a few. */
#pragma once

#include "base/json.h"

/* Zero-initialise it. */
struct compile_watch {
    bool is_compiling;
    struct strings chains; /* of calls, each once */
    size_t busy_chains;
};

/* `frames` are one thread's, innermost first, and not yet named (crash/symbols.h). */
void compile_watch_add(struct compile_watch *watch, const json_t *frames);

/* Leaves it as new. */
void compile_watch_release(struct compile_watch *watch);
