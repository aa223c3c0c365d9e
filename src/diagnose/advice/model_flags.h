/* A placement of a model, as the user's program takes it. */
#pragma once

#include "diagnose/situation/model_fit.h"

#define OLLAMA_CONTEXT "OLLAMA_CONTEXT_LENGTH"

/* Options for llama.cpp or whisper.cpp, arguments for llama-cpp-python, or a variable for ollama.
 * They are empty for a file that none of these runs. The caller frees the result. */
char *model_flags(const struct fit *fit, const struct advice *advice);
