
#include <ctype.h>
#include <string.h>

#include "probes/model/parts.h"
#include "report/model_load.h"

#define MOST_LAYERS 4096
#define LARGEST_SETTING ((long long)1 << 30)

/* Those whose caches in llama.cpp follow from the settings alone. */
static const struct family {
    const char *architectures;
    long long period; /* all layers but the last of each period have a window; 1 means none has */
    long long window; /* where the file names none */
} families[] = {
    {"llama deci mistral3 smollm3 qwen2 qwen2moe qwen2vl qwen3 qwen3moe qwen3vl qwen3vlmoe phi2 "
     "phi3 gemma gpt2 gptneox falcon starcoder starcoder2 stablelm command-r olmo olmoe granite "
     "granitemoe internlm2 minicpm openelm deepseek deepseek2 dbrx mpt bloom exaone nemotron "
     "seed_oss",
     1, 0},
    {"gemma2", 2, 4096},
    {"gpt-oss", 2, 0},
    {"cohere2 olmo2", 4, 0},
    {"gemma3", 6, 0},
};

struct layer {
    uint64_t weights, experts;
    bool has_keys, has_fused_keys, is_recurrent;
};

struct layout {
    const json_t *settings;
    const char *architecture;
    const struct family *family; /* null if the architecture is not known */
};

static const json_t *raw_setting(const struct layout *layout, const char *name)
{
    AUTO_FREE char *key = format("%s.%s", layout->architecture, name);
    return json_object_get(layout->settings, key);
}

/* A setting is one number, or one for each layer. */
static long long setting(const struct layout *layout, const char *name, size_t layer,
                         long long otherwise)
{
    const json_t *value = raw_setting(layout, name);
    value = json_is_array(value) ? json_array_get(value, layer) : value;
    if (!json_is_integer(value))
        return otherwise;
    long long number = json_integer_value(value);
    return number >= 0 && number <= LARGEST_SETTING ? number : otherwise;
}

static const struct family *family_of(const struct layout *layout)
{
    if (!*layout->architecture || strchr(layout->architecture, ' ') ||
        !setting(layout, "block_count", 0, 0) || !setting(layout, "embedding_length", 0, 0) ||
        !raw_setting(layout, "attention.head_count"))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (contains_word(families[i].architectures, layout->architecture))
            return &families[i];
    return NULL;
}

static long long window_of(const struct layout *layout, size_t layer)
{
    /* Llama 4 attends in chunks, and its files do not say so. */
    long long unnamed = layout->family                         ? layout->family->window
                        : same(layout->architecture, "llama4") ? 8192
                                                               : 0;
    long long window = setting(layout, "attention.sliding_window", layer, unnamed);
    const char *pattern = "attention.sliding_window_pattern";
    if (layout->family && layout->family->period == 1)
        return 0;
    if (json_is_array(raw_setting(layout, pattern)))
        return setting(layout, pattern, layer, 1) ? window : 0;
    long long period = layout->family ? setting(layout, pattern, 0, layout->family->period) : 0;
    return !period || (long long)layer % period < period - 1 ? window : 0;
}

static bool has_cache(const struct layout *layout, const struct layer *layer, size_t index)
{
    long long own = setting(layout, "block_count", 0, 0) -
                    setting(layout, "attention.shared_kv_layers", 0, 0) -
                    setting(layout, "nextn_predict_layers", 0, 0);
    return layout->family || ((long long)index < own && setting(layout, "attention.causal", 0, 1) &&
                              (layer->has_keys || (layer->has_fused_keys && !layer->is_recurrent)));
}

static void add_cache(json_t *described, const struct layout *layout, size_t layer)
{
    long long heads = setting(layout, "attention.head_count", layer, 0);
    long long first_heads = setting(layout, "attention.head_count", 0, 0);
    long long divisor = first_heads ? first_heads : heads;
    long long usual = divisor ? setting(layout, "embedding_length", 0, 0) / divisor : 0;
    long long key = setting(layout, "attention.key_length", layer, usual);
    long long value = setting(layout, "attention.value_length", layer, usual);
    long long window = window_of(layout, layer);
    long long latent = setting(layout, "attention.kv_lora_rank", 0, 0);
    long long cached_heads = setting(layout, "attention.head_count_kv", layer, heads);
    if (window) {
        key = setting(layout, "attention.key_length_swa", layer, key);
        value = setting(layout, "attention.value_length_swa", layer, value);
        set_integer(described, "window", window);
    }
    /* Latent attention finds its values in the keys. */
    if (setting(layout, "attention.key_length_mla", 0, 0))
        value = 0;
    bool may_keep_latent_only = !layout->family && latent && cached_heads;
    set_integer(described, "keys", may_keep_latent_only ? latent : cached_heads * key);
    set_integer(described, "values", may_keep_latent_only ? 0 : cached_heads * value);
}

/* A state-space layer keeps its state, and the last inputs of its convolution. */
static long long state_of(const struct layout *layout)
{
    long long kernel = setting(layout, "ssm.conv_kernel", 0, 0);
    return setting(layout, "ssm.inner_size", 0, 0) *
           (setting(layout, "ssm.state_size", 0, 0) + (kernel ? kernel - 1 : 0));
}

/* The number after "blk.", or its like in a safetensors file. */
static size_t layer_of(const char *name)
{
    static const char *const marks[] = {"blk.", "layers.", "h."};
    for (const char *at = name; at; at = strchr(at, '.') ? strchr(at, '.') + 1 : NULL)
        for (size_t i = 0; i < COUNT_OF(marks); i++)
            if (starts_with(at, marks[i]) && isdigit((unsigned char)at[strlen(marks[i])]))
                return strtoul(at + strlen(marks[i]), NULL, 10);
    return SIZE_MAX;
}

static void add_to_layer(struct layer *layer, const struct model_tensor *tensor)
{
    const char *name = tensor->name;
    layer->weights += tensor->bytes;
    layer->experts += contains(name, "_exps.") ? tensor->bytes : 0;
    layer->has_keys |=
        contains(name, ".attn_k.") || contains(name, "kv_a_") || contains(name, "attn.k_proj.");
    layer->has_fused_keys |=
        contains(name, "qkv") || contains(name, ".c_attn.") || contains(name, ".query_key_value.");
    layer->is_recurrent |= contains(name, ".ssm_") || contains(name, ".linear_attn.");
}

static const struct model_tensor *tensor_named(const struct model_header *header, const char *name)
{
    for (size_t i = 0; i < header->count; i++)
        if (same(header->tensors[i].name, name))
            return &header->tensors[i];
    return NULL;
}

static bool is_input(const char *name)
{
    return contains_word("token_embd.weight per_layer_token_embd.weight position_embd.weight",
                         name);
}

static void share_out(json_t *model, const struct model_header *header, struct layer *layers,
                      size_t layer_count)
{
    const struct model_tensor *tied =
        tensor_named(header, "output.weight") ? NULL : tensor_named(header, "token_embd.weight");
    const struct model_tensor *largest = tied;
    uint64_t input = 0;
    uint64_t output = 0;
    for (size_t i = 0; i < header->count; i++) {
        const struct model_tensor *tensor = &header->tensors[i];
        size_t layer = layer_of(tensor->name);
        if (layer < layer_count)
            add_to_layer(&layers[layer], tensor);
        else
            *(is_input(tensor->name) ? &input : &output) += tensor->bytes;
        if (!is_input(tensor->name) && (!largest || tensor->bytes > largest->bytes))
            largest = tensor;
    }
    set_integer(model, "input", (long long)input);
    set_integer(model, "output", (long long)output);
    if (tied)
        set_integer(model, "tied", (long long)tied->bytes);
    if (largest)
        set(model, "largest_tensor",
            json_pack("{so sI}", "name", new_string(largest->name), "bytes",
                      (json_int_t)largest->bytes));
}

static long long widest(const struct layout *layout, const char *name)
{
    long long most = setting(layout, name, 0, 0);
    for (size_t i = 1; i < json_array_size(raw_setting(layout, name)) && i < MOST_LAYERS; i++)
        most = setting(layout, name, i, 0) > most ? setting(layout, name, i, 0) : most;
    return most;
}

static json_t *describe_widths(const struct layout *layout, const struct model_header *header)
{
    const struct model_tensor *table = tensor_named(header, "token_embd.weight");
    json_t *widths = json_object();
    if (table && table->row_length)
        set_integer(widths, "vocabulary", (long long)(table->elements / table->row_length));
    set_integer(widths, "embedding", widest(layout, "embedding_length"));
    set_integer(widths, "feed_forward", widest(layout, "feed_forward_length"));
    set_integer(widths, "experts_used", widest(layout, "expert_used_count"));
    set_integer(widths, "expert", widest(layout, "expert_feed_forward_length"));
    set_integer(widths, "heads", widest(layout, "attention.head_count"));
    set_integer(widths, "query",
                widest(layout, "attention.head_count") * widest(layout, "attention.key_length"));
    return widths;
}

/* Of the embeddings a token reads one row, and of the experts those that it is routed to. */
static double read_per_token(const json_t *model, const struct layout *layout,
                             const struct model_header *header)
{
    double experts = (double)widest(layout, "expert_count");
    double used = (double)widest(layout, "expert_used_count");
    double bytes = get_number(model, "tied");
    for (size_t i = 0; i < header->count; i++) {
        const struct model_tensor *tensor = &header->tensors[i];
        if (!is_input(tensor->name))
            bytes += (double)tensor->bytes *
                     (contains(tensor->name, "_exps.") && used < experts ? used / experts : 1);
    }
    return bytes;
}

static bool refuse_absurd(json_t *model, const char *path, const struct layout *layout)
{
    static const char *const names[] = {"block_count", "embedding_length", "attention.head_count",
                                        "attention.head_count_kv"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        long long number = json_integer_value(raw_setting(layout, names[i]));
        long long most = i ? LARGEST_SETTING : MOST_LAYERS;
        if (number >= 0 && number <= most)
            continue;
        json_t *damage = append(model, "damage", json_pack("{ss}", "kind", "absurd"));
        set_string(damage, "file", path);
        set_format(damage, "detail", "%lld as its %s, and the limit is %lld", number, names[i],
                   most);
        return true;
    }
    return false;
}

void model_add_layout(json_t *model, const char *path, const struct model_header *header)
{
    bool is_gguf = string_is(model, "format", "gguf");
    AUTO_MODEL_HEADER struct model_header config = {0};
    json_auto_t *settings =
        is_gguf ? json_incref(header->settings) : model_config_as_settings(path, &config);
    if (config.damage) {
        append(model, "damage", json_incref(config.damage));
        return;
    }
    struct layout layout = {
        .settings = settings,
        .architecture = string_of(json_object_get(settings, "general.architecture")),
    };
    if (refuse_absurd(model, path, &layout))
        return;
    layout.family = is_gguf ? family_of(&layout) : NULL;
    set_string(model, "architecture", layout.architecture);
    set_string(model, "purpose",
               same(layout.architecture, "clip")
                   ? PURPOSE_PROJECTOR
                   : string_of(json_object_get(settings, "general.type")));
    set_flag(model, "architecture_known", layout.family != NULL);
    if (setting(&layout, "context_length", 0, 0))
        set_integer(model, "trained_context", setting(&layout, "context_length", 0, 0));
    set(model, "widths", describe_widths(&layout, header));

    size_t count = (size_t)setting(&layout, "block_count", 0, 0);
    count = count <= MOST_LAYERS ? count : 0;
    AUTO_FREE struct layer *layers = must_alloc(count + 1, sizeof *layers);
    share_out(model, header, layers, count);
    set(model, "read_per_token", json_real(read_per_token(model, &layout, header)));
    for (size_t i = 0; i < count; i++) {
        json_t *described = append(model, "layers", json_object());
        set_integer(described, "weights", (long long)layers[i].weights);
        if (layers[i].experts)
            set_integer(described, "experts", (long long)layers[i].experts);
        if (layers[i].is_recurrent)
            set_integer(described, "state", state_of(&layout));
        if (has_cache(&layout, &layers[i], i))
            add_cache(described, &layout, i);
    }
}
