/* The app's libllama, without its headers. These calls have not changed since May 2025. */
#pragma once

#include <stdint.h>

#include "probes/compute/loader.h"

/* Either structure of parameters. They travel by value, and the library ignores the excess. */
struct llama_params {
    _Alignas(8) unsigned char bytes[512];
};

struct llama_batch {
    int32_t count;
    int32_t *tokens;
    void *unused[4];
    int8_t *wants_output;
};

#define LLAMA_CALLS(REQUIRED, OPTIONAL)                                                            \
    REQUIRED(llama_model_load_from_file, void *(const char *path, struct llama_params params))     \
    REQUIRED(llama_backend_init, void(void))                                                       \
    REQUIRED(llama_log_set, void(void (*callback)(int, const char *, void *), void *data))         \
    REQUIRED(llama_model_default_params, struct llama_params(void))                                \
    REQUIRED(llama_context_default_params, struct llama_params(void))                              \
    REQUIRED(llama_init_from_model, void *(void *model, struct llama_params params))               \
    REQUIRED(llama_free, void(void *context))                                                      \
    REQUIRED(llama_model_free, void(void *model))                                                  \
    REQUIRED(llama_model_get_vocab, void *(void *model))                                           \
    REQUIRED(llama_model_n_embd, int32_t(void *model))                                             \
    REQUIRED(llama_model_n_ctx_train, int32_t(void *model))                                        \
    REQUIRED(llama_model_has_encoder, bool(void *model))                                           \
    REQUIRED(llama_model_has_decoder, bool(void *model))                                           \
    REQUIRED(llama_model_decoder_start_token, int32_t(void *model))                                \
    REQUIRED(llama_model_meta_val_str, int32_t(void *model, const char *key, char *, size_t))      \
    REQUIRED(llama_vocab_type, int(void *vocabulary))                                              \
    REQUIRED(llama_vocab_n_tokens, int32_t(void *vocabulary))                                      \
    REQUIRED(llama_vocab_bos, int32_t(void *vocabulary))                                           \
    REQUIRED(llama_tokenize, int32_t(void *vocabulary, const char *text, int32_t length,           \
                                     int32_t *tokens, int32_t room, bool marks, bool special))     \
    REQUIRED(llama_n_ctx, uint32_t(void *context))                                                 \
    REQUIRED(llama_n_batch, uint32_t(void *context))                                               \
    REQUIRED(llama_n_ubatch, uint32_t(void *context))                                              \
    REQUIRED(llama_pooling_type, int(void *context))                                               \
    REQUIRED(llama_set_n_threads, void(void *context, int32_t threads, int32_t for_batches))       \
    REQUIRED(llama_decode, int32_t(void *context, struct llama_batch batch))                       \
    REQUIRED(llama_encode, int32_t(void *context, struct llama_batch batch))                       \
    REQUIRED(llama_synchronize, void(void *context))                                               \
    REQUIRED(llama_get_logits_ith, float *(void *context, int32_t index))                          \
    REQUIRED(llama_get_embeddings_ith, float *(void *context, int32_t index))                      \
    REQUIRED(llama_get_embeddings_seq, float *(void *context, int32_t sequence))                   \
    OPTIONAL(llama_model_n_embd_out, int32_t(void *model))                                         \
    OPTIONAL(llama_get_memory, void *(void *context))                                              \
    OPTIONAL(llama_memory_clear, void(void *memory, bool also_data))                               \
    OPTIONAL(llama_kv_self_clear, void(void *context))                                             \
    OPTIONAL(llama_model_is_diffusion, bool(void *model))                                          \
    OPTIONAL(llama_memory_breakdown_print, void(void *context))                                    \
    /* These are never called. Each came with a change of the parameters. */                       \
    OPTIONAL(llama_flash_attn_type_name, void(void))                                               \
    OPTIONAL(llama_max_tensor_buft_overrides, void(void))                                          \
    OPTIONAL(llama_load_mode_name, void(void))

extern struct llama_calls {
    void *library;
    LLAMA_CALLS(LOADER_TYPED_POINTER, LOADER_TYPED_POINTER)
} llama;

/* Answers an order (load/load.h), once the app's backends have started. */
void llama_serve(const json_t *order);
