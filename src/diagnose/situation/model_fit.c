#include "diagnose/situation/model_fit.h"

/* llama.cpp's defaults: an F16 cache, and prompts in batches of 512 tokens. */
#define CACHED_BYTES 2
#define BATCH 512
#define FLOAT_BYTES 4
/* Or the model's trained context, if that is shorter. */
#define DEFAULT_CONTEXT 4096
/* The attention mask is built in F32 and converted to F16. */
#define MASK_BYTES 6

struct working {
    double for_layers, for_output;
};

/* The program does without libm. */
static double larger(double a, double b)
{
    return a > b ? a : b;
}

static double smaller(double a, double b)
{
    return a < b ? a : b;
}

static long long rounded_up(double number)
{
    return (long long)number + ((double)(long long)number < number);
}

static double padded(double tokens)
{
    return (double)rounded_up(tokens / CONTEXT_STEP) * CONTEXT_STEP;
}

static double cells_of(const json_t *layer, long long context)
{
    double window = get_number(layer, "window");
    return padded(window > 0 ? smaller((double)context, window + BATCH) : (double)context);
}

static double cache_of(const json_t *layer, long long context)
{
    return (get_number(layer, "keys") + get_number(layer, "values")) * cells_of(layer, context) *
           CACHED_BYTES;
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
    double inner =
        larger(larger(3 * dense, experts), 2 * larger(get_number(widths, "query"), embedding));
    double batch = smaller(BATCH, (double)context);
    double layers =
        batch * (FLOAT_BYTES * (inner + 3 * embedding) + MASK_BYTES * padded((double)context));
    double logits = batch * FLOAT_BYTES * (get_number(widths, "vocabulary") + 2 * embedding);
    return (struct working){layers, larger(layers, logits)};
}

static struct model_needs model_needs_at(const struct model *model, long long context)
{
    struct model_needs needs = {.weights = model->weights,
                                .cache = get_number(model->fixed, "cache"),
                                .working = working_of(model, context).for_output};
    FOR_EACH (layer, model->layers) {
        double width = larger(get_number(layer, "keys"), get_number(layer, "values"));
        needs.cache += cache_of(layer, context);
        needs.largest_cache_tensor =
            larger(needs.largest_cache_tensor, width * cells_of(layer, context) * CACHED_BYTES);
    }
    needs.total = needs.weights + needs.cache + needs.working;
    return needs;
}

/* The layers, and the output, which -ngl counts as one more. */
static long long model_layer_count(const struct model *model)
{
    return (long long)json_array_size(model->layers) + 1;
}

/* A model at one context. */
struct pieces {
    long long count;
    double *before; /* the sum of the layers before each, and then of all */
    double input, tied;
    struct working working;
};

static double load_of(const struct pieces *pieces, long long first, long long end, bool is_gpu)
{
    if (first == end)
        return 0;
    double layers = pieces->before[end] - pieces->before[first];
    if (end < pieces->count)
        return layers + pieces->working.for_layers;
    return layers + pieces->working.for_output + (is_gpu ? pieces->tied : 0);
}

/* The last layers go to the GPUs, in proportion to their free memory. */
static bool fits_with(const struct pieces *pieces, const struct model_room *room, long long layers)
{
    double all = 0;
    for (size_t i = 0; i < room->gpu_count; i++)
        all += (double)room->gpus[i].available;
    if (layers && all <= 0)
        return false;
    long long start = pieces->count - layers;
    double on_host = pieces->input + load_of(pieces, 0, start, false);
    double so_far = 0;
    long long first = start;
    for (size_t i = 0; layers && i < room->gpu_count; i++) {
        const struct model_gpu *gpu = &room->gpus[i];
        so_far += (double)gpu->available;
        long long end = start + rounded_up(larger(0, smaller(1, so_far / all)) * (double)layers);
        double load = load_of(pieces, first, end, true);
        if (load > (double)gpu->available)
            return false;
        on_host += gpu->shares_host ? load : 0;
        first = end;
    }
    return !room->host || on_host <= (double)room->host;
}

long long model_layers_that_fit(const struct model *model, long long context,
                                const struct model_room *room)
{
    long long count = model_layer_count(model);
    AUTO_FREE double *before = must_alloc((size_t)count + 1, sizeof *before);
    FOR_EACH (layer, model->layers)
        before[layer_index + 1] =
            before[layer_index] + get_number(layer, "weights") + cache_of(layer, context);
    before[count] = before[count - 1] + model->output + get_number(model->fixed, "cache");
    const struct pieces pieces = {count, before, model->input, model->tied,
                                  working_of(model, context)};
    long long layers = room->gpu_count ? count : 0;
    while (layers >= 0 && !fits_with(&pieces, room, layers))
        layers--;
    return layers;
}

long long model_context_that_fits(const struct model *model, long long context,
                                  const struct model_room *room, long long layers)
{
    long long fitting = 0;
    long long too_many = (context + CONTEXT_STEP - 1) / CONTEXT_STEP;
    while (too_many - fitting > 1) {
        long long steps = (fitting + too_many) / 2;
        *(model_layers_that_fit(model, steps * CONTEXT_STEP, room) >= layers ? &fitting
                                                                             : &too_many) = steps;
    }
    return fitting * CONTEXT_STEP;
}

long long whole_bytes(double bytes)
{
    return (long long)smaller(bytes, 0x1p62);
}

static long long context_of(const struct model *model)
{
    long long trained = model->trained_context;
    if (model->context)
        return model->context;
    return trained && trained < DEFAULT_CONTEXT ? trained : DEFAULT_CONTEXT;
}

struct fit model_fit(const struct diagnosis *diagnosis)
{
    const struct model *model = &diagnosis->model;
    struct fit fit = {
        .model = model, .context = context_of(model), .room = model_room_find(diagnosis)};
    /* whisper.cpp takes one GPU. */
    if (model->fixed && fit.room.gpu_count)
        fit.room.gpu_count = 1;
    fit.needs = model_needs_at(model, fit.context);
    fit.all_layers = fit.room.gpu_count ? model_layer_count(model) : 0;
    fit.layers = model_layers_that_fit(model, fit.context, &fit.room);
    if (fit.layers == fit.all_layers)
        fit.outcome = fit.room.host || (fit.room.gpu_count && !fit.room.gpus[0].shares_host)
                          ? FITS
                          : FIT_UNKNOWN;
    else
        fit.outcome = fit.room.has_unknown_gpu ? FIT_UNKNOWN
                      : fit.layers >= 0        ? FITS_PARTLY
                                               : DOES_NOT_FIT;
    return fit;
}
