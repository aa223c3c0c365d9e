#include "report/settings.h"

json_t *settings_assumed(void)
{
    return json_pack("{si si si ss ss si si ss s{}}", "context", 4096, "gpu_layers", ALL_LAYERS,
                     "slots", 1, "key_type", "f16", "value_type", "f16", "batch", 2048, "ubatch",
                     512, "flash_attention", "auto", "from");
}
