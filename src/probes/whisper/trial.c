#include "probes/whisper/trial.h"

#include <string.h>

#include "probes/whisper/library.h"
#include "tensor/agreement.h"
#include "tensor/maths.h"
#include "worker/reply.h"

#define SAMPLE_RATE 16000
/* Five seconds of the usual thirty, which a CPU would take minutes for. With flash attention,
 * whisper.cpp attends to its padding unless this is a multiple of 256. */
#define AUDIO_CONTEXT 256
/* Each weight is used for that many frames. */
#define PATIENCE_FOR_ENCODING 10
#define TOKENS 12
#define ENGLISH 0
/* Among the most common pieces of text, in either vocabulary. */
#define FIRST_WORD 257
/* docs/reference/models.md has the figures of healthy and spoilt models. */
#define LEAST_ORDER 0.5

const float *trial_sound(void)
{
    static float samples[SOUND_SAMPLES];
    double phase = 0;
    for (int i = 0; i < SOUND_SAMPLES; i++) {
        double syllable = (double)(3 * i % SOUND_SAMPLES) / SOUND_SAMPLES;
        phase += (110 + 60.0 * i / SOUND_SAMPLES) / SAMPLE_RATE;
        phase -= phase >= 1;
        samples[i] = (float)(0.3 * (phase - 0.5) * (1 - magnitude(2 * syllable - 1)));
    }
    return samples;
}

int trial_threads(const json_t *order)
{
    return (int)get_integer(order, has(order, "fewer_threads") ? "fewer_threads" : "plan.threads");
}

/* Only a transcription can shorten the encoder's context. Its result stays in the state. */
static bool listen_to_sound(const json_t *order, void *model, void *state)
{
    struct whisper_full_params params = whisper.whisper_full_default_params(0);
    params.threads = trial_threads(order);
    params.no_timestamps = params.single_segment = true;
    memset(params.printing, 0, sizeof params.printing);
    params.most_tokens = 1;
    params.audio_context = whisper.whisper_n_audio_ctx(model) > AUDIO_CONTEXT ? AUDIO_CONTEXT : 0;
    return !whisper.whisper_full_with_state(model, state, params, trial_sound(), SOUND_SAMPLES);
}

/* Returns how many of the tokens are marks, which come first. */
static int write_transcript(void *model, int32_t *tokens)
{
    int marks = 0;
    tokens[marks++] = whisper.whisper_token_sot(model);
    if (whisper.whisper_is_multilingual(model)) {
        tokens[marks++] = whisper.whisper_token_lang(model, ENGLISH);
        tokens[marks++] = whisper.whisper_token_transcribe(model);
    }
    tokens[marks++] = whisper.whisper_token_not(model);
    for (int i = marks; i < TOKENS; i++)
        tokens[i] = FIRST_WORD + i - marks;
    return marks;
}

static double likelihood_of(const float *logits, size_t width, size_t first, size_t end)
{
    double best = (double)logits[0];
    for (size_t i = 1; i < width; i++)
        best = larger(best, (double)logits[i]);
    double all = 0;
    double part = 0;
    for (size_t i = 0; i < width; i++) {
        double weight = exponential((double)logits[i] - best);
        all += weight;
        part += i >= first && i < end ? weight : 0;
    }
    return part / all;
}

/* Whatever it hears and whichever language it was tuned for, a model knows that marks follow marks,
 * and that text follows the last. The token that ends a transcript lies between the two sorts, and
 * is right anywhere. After the task's mark, a tuned model may go either way. */
static json_t *sense_of(void *model, struct speech_logits logits, int marks)
{
    size_t width = logits.width;
    size_t ending = (size_t)whisper.whisper_token_eot(model);
    double order = likelihood_of(logits.values + (size_t)(marks - 1) * width, width, 0, ending + 1);
    for (size_t i = 0; i < (size_t)marks / 2; i++) {
        double likelihood = likelihood_of(logits.values + i * width, width, ending, width);
        order = likelihood < order ? likelihood : order;
    }
    return json_pack("{sb sf}", "makes_sense", order >= LEAST_ORDER, "order", order);
}

json_t *trial_speech(const json_t *order, void *model, void *state, const char *step,
                     struct speech_logits *logits_ret)
{
    reply_long_step(step, NULL, PATIENCE_FOR_ENCODING * get_number(order, "patience"));
    if (!listen_to_sound(order, model, state))
        return NULL;
    int32_t tokens[TOKENS];
    int marks = write_transcript(model, tokens);
    size_t width = (size_t)whisper.whisper_n_vocab(model);
    *logits_ret = (struct speech_logits){must_alloc(TOKENS * width, sizeof(float)), width};
    bool finite = true;
    for (int i = 0; i < TOKENS; i++) {
        reply_long_step(step, NULL, get_number(order, "patience"));
        if (whisper.whisper_decode_with_state(model, state, &tokens[i], 1, i, trial_threads(order)))
            return NULL;
        float *row = logits_ret->values + (size_t)i * width;
        memcpy(row, whisper.whisper_get_logits_from_state(state), width * sizeof *row);
        finite = finite && outputs_are_finite(row, width);
    }
    json_t *outputs = json_pack("{sb}", "finite", finite);
    if (finite)
        set(outputs, "sense", sense_of(model, *logits_ret, marks));
    return outputs;
}

double trial_speech_difference(struct speech_logits logits, struct speech_logits reference)
{
    double differences[TOKENS];
    for (size_t i = 0, width = logits.width; i < TOKENS; i++)
        differences[i] =
            outputs_difference(logits.values + i * width, reference.values + i * width, width);
    return quantile_of(differences, TOKENS, 0.5);
}
