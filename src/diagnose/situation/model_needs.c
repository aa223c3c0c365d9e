#include "diagnose/situation/model_needs.h"

#include <stdlib.h>

#include "tensor/catalogue.h"

#define FLOAT_BYTES 4
/* The attention mask is built in F32 and converted to F16. */
#define MASK_BYTES 6

struct working {
    double for_layers, for_output;
};

static long long rounded_up(double number)
{
    return (long long)number + ((double)(long long)number < number);
}

static double padded(double tokens)
{
    return (double)rounded_up(tokens / CONTEXT_STEP) * CONTEXT_STEP;
}

static double bytes_per_element(const char *name)
{
    const struct ggml_type_entry *type = ggml_type_named(name);
    return type ? (double)type->block_bytes / type->block_length : 2;
}

static double batch_of(const struct settings *settings, long long context)
{
    return smaller(smaller((double)settings->ubatch, (double)settings->batch), (double)context);
}

static double cells_of(const struct settings *settings, const json_t *layer, long long context)
{
    double caches = (double)settings_caches(settings);
    double each = (double)context / caches;
    double windows = get_number(layer, "window") * (double)settings->slots / caches;
    bool slides = windows > 0 && !settings->full_windows;
    return caches * padded(slides ? smaller(each, windows + (double)settings->ubatch) : each);
}

/* The larger of its two tensors is in `largest_ret`. */
static double cache_of(const struct settings *settings, const json_t *layer, long long context,
                       double *largest_ret)
{
    double cells = cells_of(settings, layer, context);
    double keys = get_number(layer, "keys") * cells * bytes_per_element(settings->key_type);
    double values = get_number(layer, "values") * cells * bytes_per_element(settings->value_type);
    *largest_ret = larger(keys, values);
    return keys + values + get_number(layer, "state") * (double)settings->slots * FLOAT_BYTES;
}

/* The graph reuses its buffer, so the peak counts: in a layer, or at the logits. */
static struct working working_of(const struct model *model, long long context)
{
    if (model->fixed)
        return (struct working){.for_output = get_number(model->fixed, "working")};
    if (!model->architecture_known)
        return (struct working){0};
    const json_t *widths = model->widths;
    double embedding = get_number(widths, "embedding");
    double dense = get_number(widths, "feed_forward");
    double expert = get_number(widths, "expert") > 0 ? get_number(widths, "expert") : dense;
    double experts =
        get_number(widths, "experts_used") * larger(3 * expert, expert + 2 * embedding);
    double cells = padded((double)context / (double)settings_caches(&model->settings));
    double scores =
        same(model->settings.flash_attention, "off") ? get_number(widths, "heads") * cells : 0;
    double attention = 2 * larger(get_number(widths, "query"), embedding) + scores;
    double inner = larger(larger(3 * dense, experts), attention);
    double batch = batch_of(&model->settings, context);
    double layers = batch * (FLOAT_BYTES * (inner + 3 * embedding) + MASK_BYTES * cells);
    double logits = batch * FLOAT_BYTES * (get_number(widths, "vocabulary") + 2 * embedding);
    return (struct working){layers, larger(layers, logits)};
}

/* The GPU of the layer at this share of those that are offloaded. */
static size_t gpu_at(const struct model_room *room, double share)
{
    double all = 0;
    for (size_t i = 0; i < room->gpu_count; i++)
        all += room->gpus[i].share;
    size_t gpu = 0;
    for (double so_far = room->gpus[0].share; gpu + 1 < room->gpu_count && so_far <= share * all;)
        so_far += room->gpus[++gpu].share;
    return gpu;
}

/* The last layers go to the GPUs. The output is the first to go, but in older releases the last. */
static double *place_of(struct model_needs *needs, const struct model *model,
                        const struct model_room *room, long long layers, long long index)
{
    long long count = model_layer_count(model);
    bool output_is_last = !model->settings.can_fit && *model->settings.runner &&
                          !same(model->settings.runner, RUNNER_WHISPER);
    long long first = count - layers - (output_is_last && layers < count);
    return index < first || index >= first + layers
               ? &needs->on_host
               : &needs->on_gpus[gpu_at(room, (double)(index - first) / (double)layers)];
}

static void add_weights(struct model_needs *needs, double *place, double bytes)
{
    *place += bytes;
    needs->host_weights += place == &needs->on_host ? bytes : 0;
}

static struct model_needs calculate(const struct model *model, const struct model_room *room,
                                    struct placement placement)
{
    const struct settings *settings = &model->settings;
    struct working working = working_of(model, placement.context);
    struct model_needs needs = {.weights = model->weights,
                                .cache = get_number(model->fixed, "cache"),
                                .working = working.for_output};
    double *output = place_of(&needs, model, room, placement.layers, model_layer_count(model) - 1);
    add_weights(&needs, &needs.on_host, model->input);
    add_weights(&needs, output, model->output + (output == &needs.on_host ? 0 : model->tied));
    *output += working.for_output + needs.cache;
    const double *previous = NULL;
    FOR_EACH (layer, model->layers) {
        long long index = (long long)layer_index;
        double *place = place_of(&needs, model, room, placement.layers, index);
        bool keeps_experts = settings->cpu_experts == ALL_LAYERS || index < settings->cpu_experts;
        double kept = keeps_experts ? get_number(layer, "experts") : 0;
        add_weights(&needs, &needs.on_host, kept);
        add_weights(&needs, place, get_number(layer, "weights") - kept);
        double largest = 0;
        double cache = cache_of(settings, layer, placement.context, &largest);
        *(settings->cache_on_host ? &needs.on_host : place) += cache;
        *place += place == previous || place == output ? 0 : working.for_layers;
        needs.cache += cache;
        needs.largest_cache_tensor = larger(needs.largest_cache_tensor, largest);
        previous = place;
    }
    return needs;
}

/* A device that is none of the room's GPUs, such as a software renderer, has the host's memory. */
static struct model_needs read_account(const json_t *account, const struct model_room *room)
{
    struct model_needs needs = {.is_counted = true};
    FOR_EACH (buffer, get(account, "buffers")) {
        const struct model_gpu *gpu = room_gpu_labelled(room, get_string(buffer, "device"));
        double *place = gpu ? &needs.on_gpus[gpu - room->gpus] : &needs.on_host;
        add_weights(&needs, place, get_number(buffer, "weights"));
        *place += get_number(buffer, "cache") + get_number(buffer, "working");
        needs.weights += get_number(buffer, "weights");
        needs.repacked += get_number(buffer, "repacked");
        needs.cache += get_number(buffer, "cache");
        needs.working += get_number(buffer, "working");
    }
    return needs;
}

struct model_needs model_needs(const struct model *model, const struct model_room *room,
                               struct placement placement)
{
    struct model_needs needs = calculate(model, room, placement);
    const json_t *account = model_account(model, room, placement);
    if (get_count(account, "buffers")) {
        double largest = needs.largest_cache_tensor;
        needs = read_account(account, room);
        needs.largest_cache_tensor = largest;
    }
    double projector = (double)model->settings.projector_bytes;
    *(room->gpu_count && !placement.avoids_gpus ? needs.on_gpus : &needs.on_host) += projector;
    needs.weights += projector;
    needs.total = needs.weights + needs.cache + needs.working;
    return needs;
}

json_t *model_plan(const struct model *model, const struct model_room *room,
                   struct placement placement)
{
    /* Where no GPU counts, the app may still have a device of its own choice. */
    json_t *plan = settings_plan(&model->settings, placement.context,
                                 room->gpu_count ? placement.layers : model_asked_layers(model));
    AUTO_TEXT struct text devices = {0};
    for (size_t i = 0; i < room->gpu_count && !placement.avoids_gpus; i++)
        text_add_item(&devices, ",", "%s", room->gpus[i].label);
    if (placement.avoids_gpus || room->leaves_out_a_gpu)
        set_string(plan, "devices", devices.length ? text_view(&devices) : "none");
    return plan;
}

const json_t *model_account(const struct model *model, const struct model_room *room,
                            struct placement placement)
{
    json_auto_t *plan = model_plan(model, room, placement);
    FOR_EACH (account, model->accounts)
        if (get_integer(account, "context") == placement.context &&
            get_integer(account, "gpu_layers") == get_integer(plan, "gpu_layers") &&
            string_is(account, "devices", get_string(plan, "devices")))
            return account;
    return NULL;
}

long long whole_bytes(double bytes)
{
    return (long long)smaller(bytes, 0x1p62);
}
