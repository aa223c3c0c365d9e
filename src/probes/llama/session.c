#include "probes/llama/session.h"

#include <stdlib.h>

#include "probes/llama/placement.h"
#include "probes/load/load.h"
#include "worker/reply.h"

enum { POOLING_RANK = 4 };

static bool reached_weights;

void *llama_open_model(const json_t *order, const json_t *plan, enum llama_loading loading)
{
    void *no_device[1] = {NULL};
    bool is_plain = loading == LOAD_PLAIN_CPU;
    struct llama_model_choices choices = {.devices = no_device,
                                          .split_mode = SPLIT_BY_LAYER,
                                          .avoids_mapping = !is_plain && get_flag(plan, "no_mmap"),
                                          .is_dry = loading == LOAD_DRY,
                                          .keeps_layout = is_plain || get_flag(plan, "no_repack"),
                                          .progress = load_show_progress};
    if (!is_plain)
        llama_place_as_planned(&choices, plan);
    if (loading == LOAD_DRY)
        reply_step("reading the model", NULL);
    else
        load_announce(order, loading == LOAD_PLANNED ? "loading the model"
                                                     : "loading the model for the CPU");
    return llama.llama_model_load_from_file(get_string(order, "model"),
                                            llama_model_params(&choices));
}

static bool stop_at_weights(float share, void *unused)
{
    (void)share, (void)unused;
    reached_weights = true;
    return false;
}

/* The library allocates only once the tensors are in order, and touches none of that memory. */
bool llama_would_open_model(const json_t *order)
{
    void *no_device[1] = {NULL};
    const struct llama_model_choices choices = {.devices = no_device,
                                                .split_mode = SPLIT_BY_LAYER,
                                                .is_dry = true,
                                                .keeps_layout = true,
                                                .progress = stop_at_weights};
    reply_step("reading the model", NULL);
    llama.llama_model_load_from_file(get_string(order, "model"), llama_model_params(&choices));
    FOR_EACH_STRING (line, *load_log_lines())
        reached_weights |= contains(line, "unable to allocate CPU");
    return reached_weights;
}

/* The caller frees it. */
static char *setting_of(void *model, const char *name)
{
    char value[128] = "";
    llama.llama_model_meta_val_str(model, "general.architecture", value, sizeof value);
    AUTO_FREE char *key = format("%s.%s", value, name);
    return must_copy(llama.llama_model_meta_val_str(model, key, value, sizeof value) > 0 ? value
                                                                                         : "");
}

static bool has_classifier(void *model)
{
    AUTO_FREE char *pooling = setting_of(model, "pooling_type");
    return strtol(pooling, NULL, 10) == POOLING_RANK;
}

const char *llama_work_of(void *model)
{
    AUTO_FREE char *pooling = setting_of(model, "pooling_type");
    AUTO_FREE char *causal = setting_of(model, "attention.causal");
    if (llama.llama_model_is_diffusion && llama.llama_model_is_diffusion(model))
        return "diffusion";
    if (has_classifier(model))
        return "scores";
    if (strtol(pooling, NULL, 10) > 0 || same(causal, "false") ||
        !llama.llama_model_has_decoder(model))
        return "embeddings";
    return llama.llama_model_has_encoder(model) ? "translation" : "text";
}

void llama_report_acceptance(void *model)
{
    const char *work = llama_work_of(model);
    reply_set("accepted", json_true());
    reply_set("work", json_string(work));
    if (same(work, "text") && !llama.llama_vocab_type(llama.llama_model_get_vocab(model)))
        reply_set("lacks_tokenizer", json_true());
}

void *llama_open_context(void *model, const json_t *plan,
                         bool (*watch)(void *node, bool is_asking, void *unused))
{
    reply_step("making a context", NULL);
    bool embeddings = contains_word("embeddings scores", llama_work_of(model));
    void *context =
        llama.llama_init_from_model(model, llama_context_params(plan, embeddings, watch));
    int32_t threads = (int32_t)get_integer(plan, "threads");
    if (context && threads > 0)
        llama.llama_set_n_threads(context, threads, threads);
    return context;
}

void llama_forget(void *context)
{
    if (!llama.llama_memory_clear)
        llama.llama_kv_self_clear(context);
    else if (llama.llama_get_memory(context))
        llama.llama_memory_clear(llama.llama_get_memory(context), false);
}
