#include "probes/app/format.h"

#include "probes/app/elf/layout.h"
#include "probes/app/elf/target.h"
#include "probes/app/path_fix.h"

static const char *const variables[] = {
    "LD_LIBRARY_PATH",   "LD_PRELOAD",
    "LD_BIND_NOW",       "UR_ADAPTERS_SEARCH_PATH",
    "GGML_BACKEND_PATH", "UR_ADAPTERS_FORCE_LOAD",
    "OLLAMA_VULKAN",     "OLLAMA_LLM_LIBRARY",
    "JETSON_JETPACK",    NULL,
};

static void complete(json_t *facts, const struct api_probe *const *apis)
{
    path_fix_describe(facts);
    driver_needs_describe(facts, apis);
}

const struct app_format elf_app_format = {
    .find_target = target_find,
    .variables = variables,
    .make_layout = layout_make,
    .path_fix = path_fix_for,
    .complete = complete,
};
