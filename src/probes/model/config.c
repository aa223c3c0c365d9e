
#include "os/files.h"
#include "probes/model/parts.h"

static bool generates_text(const json_t *config)
{
    const char *name = string_of(json_array_get(get(config, "architectures"), 0));
    return ends_with(name, "ForCausalLM") || ends_with(name, "LMHeadModel") ||
           has(config, "text_config");
}

static void set_setting(json_t *settings, const char *name, json_t *value)
{
    AUTO_FREE char *key =
        format("%s.%s", string_of(json_object_get(settings, "general.architecture")), name);
    set(settings, key, value);
}

json_t *model_config_as_settings(const char *model_path, struct model_header *header)
{
    static const char *const names[][2] = {
        {"num_hidden_layers", "block_count"},
        {"n_layer", "block_count"},
        {"hidden_size", "embedding_length"},
        {"n_embd", "embedding_length"},
        {"max_position_embeddings", "context_length"},
        {"n_positions", "context_length"},
        {"num_attention_heads", "attention.head_count"},
        {"n_head", "attention.head_count"},
        {"num_key_value_heads", "attention.head_count_kv"},
        {"head_dim", "attention.key_length"},
        {"head_dim", "attention.value_length"},
        {"kv_lora_rank", "attention.kv_lora_rank"},
        {"num_kv_shared_layers", "attention.shared_kv_layers"},
        {"sliding_window", "attention.sliding_window"},
        {"attention_chunk_size", "attention.sliding_window"},
    };
    AUTO_FREE char *folder = folder_of(model_path);
    AUTO_FREE char *path = format("%s/config.json", folder);
    /* Hugging Face's cache keeps a link, even if the download behind it failed. */
    AUTO_FREE char *link = os_link_target(path);
    json_auto_t *whole = link || os_exists(path) ? model_json_read(path, header) : NULL;
    set_string(header->damage, "file", path);
    const json_t *config = has(whole, "text_config") ? get(whole, "text_config") : whole;
    json_t *settings = json_object();
    set_string(settings, "general.architecture", get_string(whole, "model_type"));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (json_is_integer(get(config, names[i][0])))
            set_setting(settings, names[i][1], json_incref(get(config, names[i][0])));
    set_setting(settings, "attention.causal", json_integer(generates_text(whole)));
    if (get_flag(config, "multi_query"))
        set_setting(settings, "attention.head_count_kv", json_integer(1));
    if (json_is_false(get(config, "use_sliding_window")))
        set_setting(settings, "attention.sliding_window", json_integer(0));
    if (get_count(config, "layer_types")) {
        json_t *pattern = json_array();
        FOR_EACH (type, get(config, "layer_types"))
            json_array_append_new(pattern, json_integer(!same(string_of(type), "full_attention")));
        set_setting(settings, "attention.sliding_window_pattern", pattern);
    }
    return settings;
}
