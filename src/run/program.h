/* The facts of a watched run: which of its processes failed. */
#pragma once

#include "base/json.h"

/* With which the dynamic linker refuses a program. */
#define LINKER_STATUS 127

/* From what watch_program() saw, the report's `facts.program`. The arguments are left out, since
 * they can hold prompts and keys. name, status, signal?, obstacle?   as the user typed it, and as
 * in run/watch.h stopped?     it ended because somebody asked it to; `stopped_by` is the signal, if
 * known failures[]   endings (run/ending.h), oldest first. `main` marks the first process, and
 *                `refused` one that the dynamic linker did not let start; `repeats` counts its
 *                twins.
 *   killed[]?    as in run/watch.h
 *   more_failures?  how many others there were
 *   last?        where nothing failed, the ending that says most about the app */
json_t *program_describe(char *const *command, const json_t *run);

/* Whether a process failed, or was killed against the program's will. */
bool program_failed(const json_t *program);

/* The ending that says most about the app. */
const json_t *program_telling_ending(const json_t *program);

/* Takes on the variables under which the program failed, so that the diagnosis sees the same
 * libraries and drivers. */
void program_adopt_environment(const json_t *program);
