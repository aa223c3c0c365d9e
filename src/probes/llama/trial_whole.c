/* A model that takes a text whole, and gives an embedding or a score for it. */
#include <string.h>

#include "probes/llama/session.h"
#include "probes/llama/trial.h"
#include "tensor/agreement.h"
#include "tensor/maths.h"
#include "worker/reply.h"

enum { FIRST, RELATED, UNRELATED, TEXTS };

static const char *const texts[TEXTS] = {
    "The little red train leaves the station at nine, crosses the old bridge, and stops beside the "
    "lake. Its passengers get out there, walk along the shore, and eat their lunch under the "
    "trees. "
    "In the evening the same train takes them back over the bridge to the town, where they arrive "
    "just before it gets dark.",
    "A small red train leaves the station at nine, crosses an old bridge, and stops at the lake. "
    "The passengers get out, walk along the shore, and eat lunch under the trees. In the evening "
    "the train takes them back over the bridge to town, where they arrive before dark.",
    "Quarterly revenue fell by four percent, while interest payments on corporate debt kept "
    "rising. "
    "Analysts expect further losses unless management cuts costs, sells several subsidiaries or "
    "raises new capital from its shareholders."};

/* Outputs that are closer than this do not depend on the text. */
#define LEAST_DISTINCTION 1e-6

static size_t width_of(void *model)
{
    const char *work = llama_work_of(model);
    if (same(work, "diffusion"))
        return (size_t)llama.llama_vocab_n_tokens(llama.llama_model_get_vocab(model));
    if (same(work, "scores"))
        return 1;
    return (size_t)(llama.llama_model_n_embd_out ? llama.llama_model_n_embd_out
                                                 : llama.llama_model_n_embd)(model);
}

static const float *output_for(struct trial *trial, const char *text)
{
    int32_t room = (int32_t)llama.llama_n_ubatch(trial->context);
    int32_t trained = llama.llama_model_n_ctx_train(trial->model);
    room = trained > 0 && trained < room ? trained : room;
    int32_t count =
        trial_tokenize(trial->model, text, trial->tokens, room < MOST_TOKENS ? room : MOST_TOKENS);
    llama_forget(trial->context);
    if (!count || !trial_compute(trial, trial->tokens, count, true))
        return NULL;
    if (same(llama_work_of(trial->model), "diffusion"))
        return llama.llama_get_logits_ith(trial->context, count - 1);
    return llama.llama_pooling_type(trial->context) > 0
               ? llama.llama_get_embeddings_seq(trial->context, 0)
               : llama.llama_get_embeddings_ith(trial->context, count / 2);
}

/* Only a file that says how to pool its tokens promises that like texts lie close together. */
static json_t *sense_of(const struct trial *trial, const float *rows)
{
    size_t width = trial->width;
    if (width == 1)
        return json_pack("{sb}", "makes_sense",
                         rows[FIRST] != rows[RELATED] || rows[FIRST] != rows[UNRELATED]);
    double related = outputs_difference(rows + RELATED * width, rows, width);
    double unrelated = outputs_difference(rows + UNRELATED * width, rows, width);
    bool is_pooled = llama.llama_pooling_type(trial->context) > 0;
    return json_pack("{sb sf sf}", "makes_sense",
                     unrelated > LEAST_DISTINCTION && (!is_pooled || related < unrelated),
                     "related", related, "unrelated", unrelated);
}

/* Scores have no spread of their own to be measured by, but they are logits. */
static double difference_of(const struct trial *trial, const float *reference)
{
    double differences[TEXTS];
    for (size_t i = 0; i < TEXTS; i++) {
        const float *mine = trial->outputs + i * trial->width;
        const float *theirs = reference + i * trial->width;
        double score = (double)*theirs;
        double error = (double)*mine - score;
        differences[i] = trial->width > 1 ? outputs_difference(mine, theirs, trial->width)
                                          : error * error / larger(1, score * score);
    }
    return quantile_of(differences, TEXTS, 0.5);
}

json_t *trial_whole(struct trial *trial, bool again)
{
    size_t width = trial->width = width_of(trial->model);
    AUTO_FREE float *rows = must_alloc(TEXTS * width + 1, sizeof *rows);
    bool finite = true;
    for (size_t i = 0; i < TEXTS; i++) {
        reply_long_step(again ? "comparing with the CPU" : "processing a text", NULL,
                        get_number(trial->order, "patience"));
        const float *output = output_for(trial, texts[i]);
        if (!output)
            return NULL;
        memcpy(rows + i * width, output, width * sizeof *output);
        finite = finite && outputs_are_finite(output, width);
    }
    json_t *outputs = json_pack("{sb}", "finite", finite);
    if (finite && llama.llama_vocab_type(llama.llama_model_get_vocab(trial->model)))
        set(outputs, "sense", sense_of(trial, rows));
    if (again) {
        set(outputs, "difference", json_real(difference_of(trial, rows)));
    } else {
        trial->outputs = rows;
        rows = NULL;
    }
    return outputs;
}
