/* The steps from a model's files to its facts (model/model.h). */
#pragma once

#include "formats/model_header.h"

/* Reads the header of one file, and returns "gguf", "whisper", "safetensors" or "index" (of
 * safetensors files, which comes as the header's settings); or "", with damage that says what the
 * file is. */
const char *model_file_read(const char *path, struct model_header *header);

/* The object in a JSON file that goes with a model; or null, with the damage in `header`. */
json_t *model_json_read(const char *path, struct model_header *header);

/* Reads every file of the model that `path` is, or is a part or the index of. Sets `format`,
 * `files` and `damage` in `model`. `whole` gets all tensors, and the settings of the first file. */
void model_shards_read(const char *path, json_t *model, struct model_header *whole);

/* What the config.json beside a safetensors model says about the cache, under GGUF's keys. The
 * object is empty if there is no such file. One that cannot be read is damage in `header`, with its
 * `file`. */
json_t *model_config_as_settings(const char *model_path, struct model_header *header);

/* Lays the model out as llama.cpp would: an input, layers with their caches, and an output.
 * Adds these to `model`, which has its `format`; or `damage`, if a setting is absurd.
 *
 *   purpose?: what the file calls itself, such as "model" or "adapter"
 *   architecture?, architecture_known, trained_context?
 *   input, output: bytes outside the layers; tied?: those of the input that the output uses too
 *   layers[]: weights, and experts? among them, in bytes; keys, values: elements cached for each
 *             token; window?, in tokens; state?: elements kept for each slot
 *   read_per_token: the bytes of weights that generating one token reads
 *   largest_tensor: name, bytes; of those that go to a device
 *   widths: embedding, vocabulary, feed_forward, experts_used, expert, query, heads
 *
 * Unless the architecture is known, each doubt is settled towards the smaller cache. */
void model_add_layout(json_t *model, const char *path, const struct model_header *header);

/* The same for a file of whisper.cpp's, which has one size and goes to one device as a whole.
 *
 *   architecture, architecture_known, output: all its bytes; largest_tensor
 *   fixed: cache, working, in bytes */
void model_add_speech_layout(json_t *model, const struct model_header *header);
