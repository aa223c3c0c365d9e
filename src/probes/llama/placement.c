#include "probes/llama/placement.h"

#include <stdlib.h>
#include <string.h>

#include "probes/compute/listing.h"
#include "probes/ggml/ggml.h"
#include "probes/load/devices.h"
#include "report/model_load.h"
#include "report/settings.h"

#define MOST_LAYERS 9999
#define EXPERTS "\\.ffn_(up|down|gate|gate_up)_(ch|)exps"

static void **devices_of(const struct settings *settings)
{
    static void *devices[MOST_LISTED + 1];
    size_t count = 0;
    AUTO_STRINGS struct strings labels = strings_split(settings->devices, ",");
    FOR_EACH_STRING (label, labels)
        if (count < MOST_LISTED && (devices[count] = load_device_labelled(label)))
            count++;
    devices[count] = NULL;
    return labels.count ? devices : NULL;
}

static const float *shares_of(const struct settings *settings)
{
    static float shares[MOST_LISTED];
    AUTO_STRINGS struct strings parts = strings_split(settings->tensor_split, ",/");
    for (size_t i = 0; i < MOST_LISTED; i++)
        shares[i] = i < parts.count ? strtof(parts.items[i], NULL) : 0;
    return parts.count ? shares : NULL;
}

/* Each as "PATTERN=DEVICE". */
static struct strings rules_of(const struct settings *settings)
{
    struct strings rules = strings_split(settings->tensor_overrides, ",");
    if (settings->cpu_experts == ALL_LAYERS)
        strings_add(&rules, EXPERTS "=" HOST_LABEL);
    for (long long i = 0; i < settings->cpu_experts && i < MOST_LAYERS; i++)
        strings_add_owned(&rules, format("blk\\.%lld%s=" HOST_LABEL, i, EXPERTS));
    return rules;
}

static const struct llama_override *overrides_of(const struct settings *settings)
{
    static struct strings rules;
    static struct llama_override *overrides;
    strings_release(&rules);
    free(overrides);
    rules = rules_of(settings);
    overrides = must_alloc(rules.count + 1, sizeof *overrides);
    size_t count = 0;
    FOR_EACH_STRING (rule, rules) {
        char *sign = strchr(rule, '=');
        void *device = sign ? load_device_labelled(sign + 1) : NULL;
        if (!device)
            continue;
        *sign = '\0';
        overrides[count++] =
            (struct llama_override){rule, ggml.ggml_backend_dev_buffer_type(device)};
    }
    return count ? overrides : NULL;
}

void llama_place_as_planned(struct llama_model_choices *choices, const json_t *plan)
{
    static const char *const modes[] = {"none", "layer", "row", "tensor"};
    struct settings settings = settings_of(plan);
    long long layers = settings.gpu_layers;
    choices->devices = devices_of(&settings);
    choices->gpu_layers = layers < 0 || layers > MOST_LAYERS ? MOST_LAYERS : (int32_t)layers;
    choices->shares = shares_of(&settings);
    choices->overrides = overrides_of(&settings);
    choices->main_gpu = (int32_t)settings.main_gpu;
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        if (same(settings.split_mode, modes[i]))
            choices->split_mode = (int32_t)i;
}
