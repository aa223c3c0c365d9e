#include "report/model.h"

long long model_layer_count(const struct model *model)
{
    return (long long)json_array_size(model->layers) + 1;
}

long long model_asked_layers(const struct model *model)
{
    long long layers = model->settings.gpu_layers;
    return layers == ALL_LAYERS || layers > model_layer_count(model) ? model_layer_count(model)
                                                                     : layers;
}

long long model_asked_context(const struct model *model)
{
    const struct settings *settings = &model->settings;
    bool is_ollama = same(settings->runner, RUNNER_OLLAMA);
    bool may_exceed =
        !is_ollama && (has(settings->from, "context") || same(settings->runner, RUNNER_LLAMA_CPP));
    long long trained = model->trained_context;
    long long context = settings->context;
    if (!context || (trained && context > trained && !may_exceed))
        context = trained ? trained : USUAL_CONTEXT;
    return is_ollama ? context * settings->slots : context;
}

json_t *model_first_plan(const json_t *json)
{
    struct model model = model_of(json);
    long long context = model_asked_context(&model);
    return settings_plan(&model.settings, context <= LONGEST_DRY_CONTEXT ? context : USUAL_CONTEXT,
                         model_asked_layers(&model));
}
