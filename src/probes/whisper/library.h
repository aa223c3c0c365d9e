/* The app's libwhisper, without its headers. What is used here is the same from release 1.7.4 to
 * 1.9.3, except that the detector of speech came with 1.7.6. */
#pragma once

#include <stdint.h>

#include "probes/compute/loader.h"

/* These two travel by value, and the library ignores the excess. */
struct whisper_context_params {
    bool use_gpu, flash_attention;
    int32_t gpu;
    int64_t others[32];
};

struct whisper_full_params {
    int32_t strategy, threads, text_context, offset, duration;
    bool translate, no_context, no_timestamps, single_segment, printing[5];
    float thresholds[2];
    int32_t longest_segment, split_on_word, most_tokens, debug, audio_context;
    int64_t others[120];
};

struct whisper_vad_params {
    int32_t threads;
    bool use_gpu;
    int32_t gpu;
};

struct whisper_loader {
    void *source;
    size_t (*read)(void *source, void *bytes, size_t length);
    bool (*is_at_end)(void *source);
    void (*close)(void *source);
};

#define WHISPER_CALLS(REQUIRED, OPTIONAL)                                                          \
    REQUIRED(whisper_log_set, void(void (*callback)(int, const char *, void *), void *data))       \
    REQUIRED(whisper_context_default_params, struct whisper_context_params(void))                  \
    REQUIRED(whisper_full_default_params, struct whisper_full_params(int strategy))                \
    REQUIRED(whisper_init_with_params_no_state,                                                    \
             void *(struct whisper_loader *, struct whisper_context_params))                       \
    REQUIRED(whisper_init_state, void *(void *model))                                              \
    REQUIRED(whisper_free_state, void(void *state))                                                \
    REQUIRED(whisper_free, void(void *model))                                                      \
    REQUIRED(whisper_n_vocab, int(void *model))                                                    \
    REQUIRED(whisper_n_audio_ctx, int(void *model))                                                \
    REQUIRED(whisper_is_multilingual, int(void *model))                                            \
    REQUIRED(whisper_token_eot, int32_t(void *model))                                              \
    REQUIRED(whisper_token_sot, int32_t(void *model))                                              \
    REQUIRED(whisper_token_not, int32_t(void *model))                                              \
    REQUIRED(whisper_token_transcribe, int32_t(void *model))                                       \
    REQUIRED(whisper_token_lang, int32_t(void *model, int language))                               \
    REQUIRED(whisper_full_with_state, int(void *model, void *state, struct whisper_full_params,    \
                                          const float *samples, int count))                        \
    REQUIRED(whisper_decode_with_state, int(void *model, void *state, const int32_t *tokens,       \
                                            int count, int past, int threads))                     \
    REQUIRED(whisper_get_logits_from_state, float *(void *state))                                  \
    OPTIONAL(whisper_vad_init_with_params,                                                         \
             void *(struct whisper_loader *, struct whisper_vad_params))                           \
    OPTIONAL(whisper_vad_detect_speech, bool(void *detector, const float *samples, int count))     \
    OPTIONAL(whisper_vad_n_probs, int(void *detector))                                             \
    OPTIONAL(whisper_vad_probs, float *(void *detector))

extern struct whisper_calls {
    WHISPER_CALLS(LOADER_TYPED_POINTER, LOADER_TYPED_POINTER)
} whisper;

/* Answers an order (load/load.h) that has the model's `architecture`, and `is_main` if the program
 * is given it with -m, once the app's backends have started. */
void whisper_serve(const json_t *order);
