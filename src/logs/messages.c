#include "logs/messages.h"

#include "base/memory.h"
#include "logs/codes.h"

#define CAUSES(...)                                                                                \
    .causes = {__VA_ARGS__}, .cause_count = sizeof((int[]){__VA_ARGS__}) / sizeof(int)

/* Lines of a program that is only trying things. */
#define TRACE "level=DEBUG|level=TRACE|[DEBUG|<LOADER>|_DEBUG_TRACE|ocl-icd(|KHR ICD trace|PI_TRACE"
/* For words that people and models use too. */
#define TALK " is | are | can | when | a | you | your | or |handler|handling"
#define NO_FILE ": cannot open shared object"
#define NO_DLL                                                                                     \
    ".dll was not found|.dll not found|.dll' was not found|.dll' not found|.dll is missing|"       \
    ".DLL was not found|.dll&(which is needed by"

const struct message messages[] = {
#include "logs/messages/libraries.inc"

#include "logs/messages/devices.inc"

#include "logs/messages/kernels.inc"

#include "logs/messages/memory.inc"

#include "logs/messages/endings.inc"
};

const size_t message_count = COUNT_OF(messages);

const char HARMLESS_LINES[] =
    /* Loaders look for every driver and adapter that might exist, in several places. */
    "failed to find ggml_backend_init|failed to find ggml_backend_score|libze_intel_vpu|"
    "libze_intel_npu|libze_intel_gpu_legacy1|ze_tracing_layer|ze_validation_layer|adapter_cuda|"
    "adapter_hip|adapter_native_cpu|adapter_offload|libpi_cuda|libpi_hip|libpi_native_cpu|"
    "libpi_unified_runtime|libur_adapter_level_zero.so.0: cannot|libur_adapter_opencl.so.0: cannot|"
    "libur_adapter_level_zero_v2.so.0: cannot|"
    /* Listings of what is absent. */
    "_selector() |custom_selector(|(NULL, |XDG_RUNTIME_DIR|"
    /* ggml carries on without these. */
    "pinned memory|transient compile failure|using host memory fallback|skipping reorder|"
    "failed to mlock|failed to fit params|"
    /* PowerShell repeats the first line of standard error. */
    "+ CategoryInfo|FullyQualifiedErrorId|"
    /* Prompts, answers, transcripts and a model's own metadata. */
    "'content':|'content\\':|'prompt':|'response':|'text':|'reasoning_content':| prompt='|"
    "prompt: '|next token:|chat_template|llama_model_loader: - kv|[0& --> 0|"
    /* Explanations. */
    " means | usually | typically | indicates | occurs when | happens when |If you see|"
    "if you see|or example| such as ";

const char RUN_STARTS[] = "loaded meta data with|starting llama server|starting runner";
const char GENERATION_STARTS[] = "generate: n_ctx|available commands:";
const char GENERATION_ENDS[] = "_perf_&_print:|llama_print_timings:|[ Prompt:&Generation:";
