#include "probes/app/format.h"

#include "base/platform.h"
#include "probes/app/path_fix.h"
#include "probes/app/pe/layout.h"
#include "probes/app/pe/target.h"

static const char *const variables[] = {
    "PATH",
    "GGML_BACKEND_PATH",
    "UR_ADAPTERS_SEARCH_PATH",
    "UR_ADAPTERS_FORCE_LOAD",
    "OLLAMA_VULKAN",
    "OLLAMA_LLM_LIBRARY",
    NULL,
};

/* No variable of a Linux machine bears on a Windows build. */
static json_t *path_fix(const char *backend)
{
    return ON_WINDOWS ? path_fix_for(backend) : NULL;
}

static void complete(json_t *facts, const struct api_probe *const *apis)
{
    (void)apis;
    if (ON_WINDOWS)
        path_fix_describe(facts);
}

const struct app_format pe_app_format = {
    .claims = pe_target_claims,
    .find_target = pe_target_find,
    .variables = variables,
    .make_layout = pe_layout_make,
    .path_fix = path_fix,
    .complete = complete,
};
