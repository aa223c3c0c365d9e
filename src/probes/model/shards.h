/* A model that may be spread over several files. */
#pragma once

#include "formats/model_header.h"

/* Reads every file of the model that `path` is, or is a part or the index of. Sets `format`,
 * `files` and `damage` in `model`. `whole` gets all tensors, and the settings of the first file. */
void model_shards_read(const char *path, json_t *model, struct model_header *whole);
