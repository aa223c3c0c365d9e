/* The config.json beside a safetensors model. */
#pragma once

#include "base/json.h"

/* What it says about the cache, under GGUF's keys. The object is empty if there is no such file. */
json_t *model_config_as_settings(const char *model_path);
