#include "probes/llama/trial.h"

#include <string.h>

int32_t trial_tokenize(void *model, const char *text, int32_t *tokens, int32_t room)
{
    void *vocabulary = llama.llama_model_get_vocab(model);
    int32_t length = (int32_t)strlen(text);
    /* A tokenizer may spell a space in three bytes, and add marks at both ends. */
    int32_t most = 3 * length + 8;
    AUTO_FREE int32_t *all = must_alloc((size_t)most, sizeof *all);
    int32_t count = 0;
    if (llama.llama_vocab_type(vocabulary))
        count = llama.llama_tokenize(vocabulary, text, length, all, most, true, false);
    else
        for (int32_t known = llama.llama_vocab_n_tokens(vocabulary); known && 4 * count < length;
             count++)
            all[count] = text[4 * (size_t)count] % known;
    count = count < 0 ? 0 : count < room ? count : room;
    memcpy(tokens, all, (size_t)count * sizeof *all);
    return count;
}

bool trial_compute(const struct trial *trial, int32_t *tokens, int32_t count, bool all)
{
    int8_t wanted[MOST_TOKENS];
    memset(wanted, 1, sizeof wanted);
    struct llama_batch batch = {.count = count, .wants_output = all ? wanted : NULL};
    batch.tokens = tokens;
    int32_t status =
        (llama.llama_model_has_decoder(trial->model) ? llama.llama_decode
                                                     : llama.llama_encode)(trial->context, batch);
    llama.llama_synchronize(trial->context);
    return status == 0;
}
