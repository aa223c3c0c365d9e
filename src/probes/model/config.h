/* The config.json beside a safetensors model. */
#pragma once

#include "formats/model_header.h"

/* What it says about the cache, under GGUF's keys. The object is empty if there is no such file.
 * One that cannot be read is damage in `header`, with its `file`. */
json_t *model_config_as_settings(const char *model_path, struct model_header *header);
