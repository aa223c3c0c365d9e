#include "probes/llama/params.h"

#include <string.h>

#include "tensor/catalogue.h"

/* In bytes. Padding holds garbage, and so may everything after a structure's end. */
enum { DEVICES = 0, OVERRIDES = 8, GPU_LAYERS = 16, SPLIT_MODE = 20, LOAD_MODE = 24 };
enum { CONTEXT = 0, BATCH = 4, MICRO_BATCH = 8, SEQUENCES = 12 };
#define POINTER sizeof(void *)
#define FURTHEST 256
#define TYPE_F16 1

#define PUT(params, offset, type, value)                                                           \
    memcpy((params).bytes + (offset), &(type){value}, sizeof(type))

static int32_t integer_at(const struct llama_params *params, size_t offset)
{
    int32_t value = 0;
    memcpy(&value, params->bytes + offset, sizeof value);
    return value;
}

static bool are_null(const struct llama_params *params, size_t offset, size_t pointers)
{
    static const unsigned char zeros[4 * POINTER];
    return !memcmp(params->bytes + offset, zeros, pointers * POINTER);
}

/* They follow four pointers, of which the second is the callback for progress. 0 if not found. */
static size_t model_flags(const struct llama_params *params)
{
    for (size_t at = 8 * POINTER; at < FURTHEST; at += POINTER)
        if (are_null(params, at - 4 * POINTER, 4) && !are_null(params, at, 1))
            return at;
    return 0;
}

/* The first flag that is on by default, after those about mapping the file. 0 if not found. */
static size_t repacking_flag(const struct llama_params *params)
{
    size_t flags = model_flags(params);
    for (size_t at = flags + (llama.llama_load_mode_name ? 1 : 4); at < flags + POINTER; at++)
        if (params->bytes[at])
            return params->bytes[at] == 1 ? at : 0;
    return 0;
}

/* The last number before the devices' shares. Padding follows it, or else the mode of loading takes
 * that place before it. */
static size_t main_gpu(size_t shares)
{
    bool follows_mode = llama.llama_load_mode_name && shares - POINTER == LOAD_MODE;
    return shares - POINTER + (follows_mode ? sizeof(int32_t) : 0);
}

/* Two times F16, after the scheduler's callback and its data. */
static size_t cache_types(const struct llama_params *params)
{
    for (size_t at = 4 * POINTER; at < FURTHEST; at += POINTER)
        if (are_null(params, at - 2 * POINTER, 2) && integer_at(params, at) == TYPE_F16 &&
            integer_at(params, at + 4) == TYPE_F16)
            return at;
    return 0;
}

/* They begin with `embeddings`, which is off, and `offload_kqv`, which is on. */
static size_t context_flags(const struct llama_params *params)
{
    for (size_t at = cache_types(params) + POINTER; at < FURTHEST; at += POINTER)
        if (!params->bytes[at] && params->bytes[at + 1] == 1)
            return at;
    return 0;
}

/* The last of four choices that are left to the model, as -1. */
static size_t flash_attention_choice(const struct llama_params *params)
{
    size_t undecided = 0;
    for (size_t at = SEQUENCES; at < cache_types(params); at += sizeof(int32_t)) {
        undecided = integer_at(params, at) == -1 ? undecided + 1 : 0;
        if (undecided == 4)
            return at;
    }
    return 0;
}

bool llama_can_load_dry(void)
{
    return llama.llama_max_tensor_buft_overrides || llama.llama_load_mode_name;
}

bool llama_params_are_known(void)
{
    struct llama_params model = llama.llama_model_default_params();
    struct llama_params context = llama.llama_context_default_params();
    return are_null(&model, DEVICES, 2) && integer_at(&model, SPLIT_MODE) == SPLIT_BY_LAYER &&
           model_flags(&model) && (!llama_can_load_dry() || repacking_flag(&model)) &&
           integer_at(&context, SEQUENCES) == 1 && cache_types(&context) &&
           context_flags(&context) &&
           (!llama.llama_flash_attn_type_name || flash_attention_choice(&context));
}

struct llama_params llama_model_params(const struct llama_model_choices *choices)
{
    struct llama_params params = llama.llama_model_default_params();
    size_t flags = model_flags(&params);
    size_t repacking = repacking_flag(&params);
    PUT(params, DEVICES, void **, choices->devices);
    PUT(params, GPU_LAYERS, int32_t, choices->gpu_layers);
    PUT(params, OVERRIDES, const void *, choices->overrides);
    PUT(params, SPLIT_MODE, int32_t, choices->split_mode);
    PUT(params, flags - 4 * POINTER, const float *, choices->shares);
    PUT(params, main_gpu(flags - 4 * POINTER), int32_t, choices->main_gpu);
    PUT(params, flags - 3 * POINTER, __typeof__(choices->progress), choices->progress);
    if (choices->keeps_layout && repacking)
        params.bytes[repacking] = false;
    bool avoids_mapping = choices->is_dry || choices->avoids_mapping;
    if (avoids_mapping && llama.llama_load_mode_name)
        PUT(params, LOAD_MODE, int32_t, 0);
    else if (avoids_mapping)
        params.bytes[flags + 1] = false;
    if (choices->is_dry && llama_can_load_dry())
        params.bytes[repacking + 2] = true;
    return params;
}

static void put_count(struct llama_params *params, size_t offset, long long count)
{
    if (count > 0)
        PUT(*params, offset, uint32_t, (uint32_t)count);
}

static void put_type(struct llama_params *params, size_t offset, const char *name)
{
    if (ggml_type_named(name))
        PUT(*params, offset, int32_t, ggml_type_named(name)->id);
}

struct llama_params llama_context_params(const json_t *plan, bool embeddings,
                                         bool (*watch)(void *node, bool is_asking, void *unused))
{
    struct llama_params params = llama.llama_context_default_params();
    size_t types = cache_types(&params);
    size_t flags = context_flags(&params);
    bool has_flag_for_flash = !llama.llama_flash_attn_type_name;
    const char *flash = get_string(plan, "flash_attention");
    if (has_flag_for_flash)
        params.bytes[flags + 2] = same(flash, "on");
    else if (contains_word("on off", flash))
        PUT(params, flash_attention_choice(&params), int32_t, same(flash, "on"));
    put_count(&params, CONTEXT, get_integer(plan, "context"));
    put_count(&params, BATCH, get_integer(plan, "batch"));
    put_count(&params, MICRO_BATCH, get_integer(plan, "ubatch"));
    put_count(&params, SEQUENCES, get_integer(plan, "slots"));
    put_type(&params, types, get_string(plan, "key_type"));
    put_type(&params, types + 4, get_string(plan, "value_type"));
    PUT(params, types - 2 * POINTER, __typeof__(watch), watch);
    params.bytes[flags] = embeddings;
    params.bytes[flags + 1] = !get_flag(plan, "cache_on_host");
    /* In releases without these two, they land in the padding. */
    params.bytes[flags + 4 + has_flag_for_flash] = get_flag(plan, "full_windows");
    params.bytes[flags + 5 + has_flag_for_flash] = get_flag(plan, "shared_cache");
    return params;
}
