/* A model as llama.cpp would place it: an input, layers with their caches, and an output. */
#pragma once

#include "formats/model_header.h"

/* Adds these to `model`, which has its `format`; or `damage`, if a setting is absurd.
 *
 *   architecture?, architecture_known, trained_context?
 *   input, output: bytes outside the layers; tied?: those of the input that the output uses too
 *   layers[]: weights, in bytes; keys, values: elements cached for each token; window?, in tokens
 *   read_per_token: the bytes of weights that generating one token reads
 *   largest_tensor: name, bytes; of those that go to a device
 *   widths: embedding, vocabulary, feed_forward, experts_used, expert, query
 *
 * Unless the architecture is known, each doubt is settled towards the smaller cache. */
void model_add_layout(json_t *model, const char *path, const struct model_header *header);
