/* What whisper.cpp allocates for a model, with whisper-cli's defaults. */
#include "probes/model/parts.h"

#define CELL_STEP 256
/* A key and a value, in F16. */
#define CACHED_BYTES 4
/* A search with five beams keeps the text's cache for two more. */
#define TEXT_CACHES 7
/* The peaks of the four graphs, in activations of the encoder. */
#define ACTIVATIONS 12
#define GRAPH_BYTES ((double)(12 << 20))

static double cells(const json_t *settings, const char *context)
{
    long long steps = (get_integer(settings, context) + CELL_STEP - 1) / CELL_STEP;
    return (double)steps * CELL_STEP;
}

static double cache_of(const json_t *settings)
{
    double audio = cells(settings, "audio_context");
    double per_layer = (TEXT_CACHES * cells(settings, "text_context") + audio) *
                       get_number(settings, "text_width");
    return CACHED_BYTES * (per_layer * get_number(settings, "text_layers") +
                           audio * get_number(settings, "audio_width"));
}

static double working_of(const json_t *settings)
{
    double activation = get_number(settings, "audio_context") * get_number(settings, "audio_width");
    double logits = get_number(settings, "text_context") * get_number(settings, "vocabulary");
    return sizeof(float) * (ACTIVATIONS * activation + logits) + GRAPH_BYTES;
}

void model_add_speech_layout(json_t *model, const struct model_header *header)
{
    const char *architecture = string_of(json_object_get(header->settings, "general.architecture"));
    bool is_known = same(architecture, "whisper");
    const struct model_tensor *largest = header->tensors;
    uint64_t weights = 0;
    for (const struct model_tensor *tensor = largest; tensor < header->tensors + header->count;
         tensor++) {
        weights += tensor->bytes;
        largest = tensor->bytes > largest->bytes ? tensor : largest;
    }
    set_string(model, "architecture", architecture);
    set_flag(model, "architecture_known", is_known);
    set_integer(model, "output", (long long)weights);
    set(model, "largest_tensor",
        json_pack("{so sI}", "name", new_string(largest->name), "bytes",
                  (json_int_t)largest->bytes));
    set(model, "fixed",
        json_pack("{sf sf}", "cache", cache_of(header->settings), "working",
                  is_known ? working_of(header->settings) : 0));
}
