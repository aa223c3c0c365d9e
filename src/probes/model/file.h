/* One file of a model, or what was saved in its place. */
#pragma once

#include "formats/model_header.h"

/* Reads the header, and returns "gguf", "safetensors" or "index" (of safetensors files, which comes
 * as the header's settings); or "", with damage that says what the file is. */
const char *model_file_read(const char *path, struct model_header *header);

/* The object in a JSON file that goes with a model; or null, with the damage in `header`. */
json_t *model_json_read(const char *path, struct model_header *header);

/* whisper.cpp still writes the magic number that llama.cpp has left behind. */
bool model_file_is_whisper(const struct large_file *file);
