#include "report/settings.h"

json_t *settings_assumed(void)
{
    return json_pack("{si si si ss ss si si ss s{}}", "context", USUAL_CONTEXT, "gpu_layers",
                     ALL_LAYERS, "slots", 1, "key_type", "f16", "value_type", "f16", "batch", 2048,
                     "ubatch", 512, "flash_attention", "auto", "from");
}

void settings_force_context(json_t *settings, long long context)
{
    if (!context)
        return;
    set_integer(settings, "context", context);
    set_string(get(settings, "from"), "context", "--ctx");
}

long long settings_caches(const struct settings *settings)
{
    return settings->shared_cache || settings->slots < 1 ? 1 : settings->slots;
}

json_t *settings_plan(const struct settings *settings, long long context, long long gpu_layers)
{
    json_t *plan = json_copy((json_t *)settings->json);
    json_object_del(plan, "from");
    set_integer(plan, "context", context);
    set_integer(plan, "gpu_layers", gpu_layers);
    return plan;
}
