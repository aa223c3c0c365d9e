/* How a watched process was started. It may hold prompts and keys, so it is no part of a report.
 *   arguments[]     with the program first
 *   variables?      those for which variable_is_of_invocation() holds
 *   whole?          no others of them were set
 *   directory?      in which it ended
 *   address_limit?  the bytes of `ulimit -v` */
#pragma once

#include "base/text.h"

struct json_t;

/* Whether it decides what a program loads, which devices it sees, or how it runs its model. */
static inline bool variable_is_of_invocation(const char *name)
{
    return starts_with(name, "LLAMA_ARG_") || ends_with(name, "_VISIBLE_DEVICES") ||
           contains_word("LD_LIBRARY_PATH GGML_BACKEND_PATH OCL_ICD_FILENAMES OCL_ICD_VENDORS "
                         "ONEAPI_DEVICE_SELECTOR ZE_AFFINITY_MASK VK_ICD_FILENAMES VK_DRIVER_FILES "
                         "OLLAMA_CONTEXT_LENGTH OLLAMA_NUM_PARALLEL",
                         name);
}

/* Takes on its variables and its limit, so that a diagnosis meets what the process met. */
void invocation_adopt(const struct json_t *invocation);

/* Its arguments, in which a model's path holds from doctor's own folder. */
struct strings invocation_words(const struct json_t *invocation);
