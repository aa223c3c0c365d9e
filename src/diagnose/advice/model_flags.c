#include "diagnose/advice/model_flags.h"

#define MIB 1048576.0

/* A server fills that cache as requests come, long after it has loaded. */
static void limit_prompt_cache(struct text *flags, const struct fit *fit,
                               struct placement placement)
{
    struct model_needs needs = model_needs(fit->model, &fit->room, placement);
    double left = ((double)fit->room.host - model_host_load(fit, &needs)) / MIB;
    if (fit->room.host && left < (double)fit->model->settings.prompt_cache)
        text_addf(flags, " --cache-ram %lld", (long long)(left / 2) / 256 * 256);
}

static char *llama_cpp_flags(const struct fit *fit, const struct advice *advice, long long context)
{
    const struct settings *settings = &fit->model->settings;
    json_auto_t *plan = model_plan(fit->model, &fit->room, advice->placement);
    struct text flags = {0};
    if (!advice->app_splits && !string_is(plan, "devices", settings->devices) &&
        (same(settings->runner, RUNNER_LLAMA_CPP) || advice->placement.avoids_gpus))
        text_addf(&flags, "-dev %s ", get_string(plan, "devices"));
    if (advice->app_splits)
        text_addf(&flags, "%s%s", settings->fit ? "" : "-fit on ",
                  has(settings->from, "gpu_layers") ? "-ngl -1 " : "");
    else if (fit->all_layers)
        text_addf(&flags, "-ngl %lld ", advice->placement.layers);
    text_addf(&flags, "-c %lld", context);
    limit_prompt_cache(&flags, fit, advice->placement);
    return text_take(&flags);
}

char *model_flags(const struct fit *fit, const struct advice *advice)
{
    const struct model *model = fit->model;
    long long longest = model_longest_context(model);
    long long context = advice->placement.context < longest ? advice->placement.context : longest;
    if (model->fixed)
        return must_copy(advice->placement.avoids_gpus ? "--no-gpu" : "");
    if (!same(model->format, "gguf") || string_is(model->json, "architecture", "clip"))
        return must_copy("");
    if (same(model->settings.runner, RUNNER_OLLAMA))
        return format(OLLAMA_CONTEXT "=%lld", context / model->settings.slots);
    if (same(model->settings.runner, RUNNER_PYTHON))
        return format("n_gpu_layers=%lld, n_ctx=%lld", advice->placement.layers, context);
    return llama_cpp_flags(fit, advice, context);
}
