/* ollama's files, and which of its folders it would use.
 *
 * Before 0.30, ggml is built into the program, which opens the plugins in lib/ollama itself. From
 * 0.30 on, the program starts lib/ollama/llama-server, once for each subfolder. */
#pragma once

#include "probes/app/given.h"

/* The folder of libraries that the program at this path would use. The caller frees it. */
char *ollama_folder_of(const char *program, bool is_for_windows);

/* If `file`, which `set_files` has made the target's, is a part of ollama, makes the process that
 * computes the host. Sets `ollama_folder`, `ollama_server` and `ollama_program` (app/app.h).
 * Returns as `set_files` does. */
char *ollama_complete_target(json_t *target, const char *file, given_setter *set_files);

/* Why ollama passes over a subfolder: {reason}, or {switch} with the change of environment that it
 * takes. Null if it uses the folder. */
json_t *ollama_objection(const json_t *target, const json_t *environment, const char *subfolder);
