/* A second of sound through a speech model. */
#pragma once

#include "base/json.h"

/* A little over a second at 16 kHz, since older releases decline anything shorter. */
#define SOUND_SAMPLES 19200

/* A buzz that rises in pitch, in three syllables. */
const float *trial_sound(void);

/* What a model expects after each token of a fixed transcript. */
struct speech_logits {
    float *values; /* the caller frees them */
    size_t width;
};

/* `outputs` (load/load.h), which the caller owns; or null if the library fails. */
json_t *trial_speech(const json_t *order, void *model, void *state, const char *step,
                     struct speech_logits *logits_ret);

/* The median, over the tokens, of tensor/agreement.h's difference. */
double trial_speech_difference(struct speech_logits logits, struct speech_logits reference);

int trial_threads(const json_t *order);
