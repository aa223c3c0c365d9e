/* Whether the app's libmtmd takes a projector together with the text model. It stays on the CPU,
 * and encodes nothing: that takes minutes there. */
#include "linker/library.h"
#include "probes/llama/params.h"
#include "probes/llama/session.h"
#include "probes/llama/tasks.h"
#include "probes/load/load.h"
#include "worker/reply.h"

#define LOADER_TABLE mtmd

#define IMAGE_SIDE 256
#define SOUND_SAMPLES 16000
/* Later releases have the text's length where earlier ones have two flags. This sets both. */
#define PROMPT_LENGTH 0x101

struct mtmd_text {
    const char *text;
    size_t length;
    bool flags[2];
};

#define MTMD_CALLS(REQUIRED, OPTIONAL)                                                             \
    REQUIRED(mtmd_context_params_default, struct llama_params(void))                               \
    REQUIRED(mtmd_init_from_file, void *(const char *path, void *model, struct llama_params))      \
    REQUIRED(mtmd_default_marker, const char *(void))                                              \
    REQUIRED(mtmd_support_vision, bool(void *projector))                                           \
    REQUIRED(mtmd_support_audio, bool(void *projector))                                            \
    REQUIRED(mtmd_bitmap_init, void *(uint32_t width, uint32_t height, const void *pixels))        \
    REQUIRED(mtmd_bitmap_init_from_audio, void *(size_t count, const void *samples))               \
    REQUIRED(mtmd_input_chunks_init, void *(void))                                                 \
    REQUIRED(mtmd_input_chunks_size, size_t(void *chunks))                                         \
    REQUIRED(mtmd_input_chunks_get, void *(void *chunks, size_t index))                            \
    REQUIRED(mtmd_input_chunk_get_tokens_text, const int32_t *(void *chunk, size_t *count_ret))    \
    REQUIRED(mtmd_tokenize,                                                                        \
             int32_t(void *projector, void *chunks, const struct mtmd_text *, void **, size_t))    \
    OPTIONAL(mtmd_log_set, void(void (*callback)(int, const char *, void *), void *data))

static struct {
    MTMD_CALLS(LOADER_TYPED_POINTER, LOADER_TYPED_POINTER)
} mtmd;

/* The library looks up the tokens that frame an image or a sound, and fails on those that it did
 * not find only when the user sends one. */
static bool lacks_tokens(void *projector)
{
    AUTO_FREE void *blank = must_alloc((size_t)IMAGE_SIDE * IMAGE_SIDE, 3);
    void *input = mtmd.mtmd_support_vision(projector)
                      ? mtmd.mtmd_bitmap_init(IMAGE_SIDE, IMAGE_SIDE, blank)
                  : mtmd.mtmd_support_audio(projector)
                      ? mtmd.mtmd_bitmap_init_from_audio(SOUND_SAMPLES, blank)
                      : NULL;
    AUTO_FREE char *prompt = format("%-*s", PROMPT_LENGTH, mtmd.mtmd_default_marker());
    const struct mtmd_text text = {prompt, PROMPT_LENGTH, {true, true}};
    void *chunks = mtmd.mtmd_input_chunks_init();
    if (!input || mtmd.mtmd_tokenize(projector, chunks, &text, &input, 1))
        return false;
    for (size_t i = 0; i < mtmd.mtmd_input_chunks_size(chunks); i++) {
        size_t count = 0;
        const int32_t *tokens =
            mtmd.mtmd_input_chunk_get_tokens_text(mtmd.mtmd_input_chunks_get(chunks, i), &count);
        while (count--)
            if (tokens[count] < 0)
                return true;
    }
    return false;
}

/* Returns why it could not, or null. */
static const char *try_projector(const json_t *order)
{
    static const struct loader_symbol symbols[] = {MTMD_CALLS(LOADER_REQUIRED, LOADER_OPTIONAL)};
    void *library = load_find_library("mtmd_init_from_file");
    if (!library || !loader_find_all(library, symbols, COUNT_OF(symbols)))
        return "doctor cannot drive this release of libmtmd";
    void *model = llama_open_model(order, get(order, "plan"),
                                   llama_can_load_dry() ? LOAD_DRY : LOAD_PLAIN_CPU);
    /* Its graph may take as much as its weights. */
    if (!model || !load_host_has_room(2 * (uint64_t)get_integer(order, "projector.weights")))
        return "the host has too little memory for it";
    if (mtmd.mtmd_log_set)
        mtmd.mtmd_log_set(load_log, NULL);
    /* They begin with the flag for using a GPU. */
    struct llama_params params = mtmd.mtmd_context_params_default();
    params.bytes[0] = false;
    reply_long_step("loading the projector", NULL, get_number(order, "patience"));
    void *projector = mtmd.mtmd_init_from_file(get_string(order, "projector.path"), model, params);
    if (!projector)
        load_report_refusal("model");
    else
        reply_set(lacks_tokens(projector) ? "lacks_tokens" : "accepted", json_true());
    return NULL;
}

void llama_try_projector(const json_t *order)
{
    const char *obstacle = try_projector(order);
    if (obstacle)
        reply_set("not_driven", json_string(obstacle));
}
