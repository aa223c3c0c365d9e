/* The files of whisper.cpp: Whisper's models, Parakeet's, and Silero's detector of speech. All have
 * the magic number that llama.cpp has left behind, and each tensor's name just before its data. */
#pragma once

#include "formats/model_header.h"
#include "formats/span.h"

/* Whether a file with these first bytes is one. */
bool whisper_recognise(struct span start);

/* The settings are `general.architecture` ("whisper", "parakeet" or "silero") and, for the first,
 * vocabulary, audio_context, audio_width, audio_heads, audio_layers, text_context, text_width,
 * text_heads, text_layers and bands. Offsets count from the file's start. Damage may also be of the
 * kinds "too-few-tensors" and "zeroed-tensors", and "cut-off" may name a tensor in its `detail`. */
void whisper_read(const struct large_file *file, struct span start, struct model_header *header);
