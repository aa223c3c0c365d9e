/* What the readers of GGUF, whisper.cpp's and safetensors files give. */
#pragma once

#include "base/json.h"
#include "os/files.h"

/* Far beyond any model, and small enough that no sum of sizes overflows. */
#define MOST_MODEL_TENSORS ((size_t)1 << 19)
#define MOST_MODEL_BYTES ((uint64_t)1 << 46)

struct model_tensor {
    char *name;
    char type[24]; /* as ggml spells it; "type 57" for a number that doctor cannot name */
    unsigned dimensions;
    uint64_t row_length, elements;
    uint64_t offset, bytes; /* from the start of its file; tensors are in that order */
    size_t file;            /* among the `paths` of a whole model */
};

/* Zero-initialise it. */
struct model_header {
    json_t *settings; /* GGUF's integers, short strings and short arrays of integers, by key */
    struct model_tensor *tensors;
    size_t count, capacity;
    struct strings paths; /* of a whole model's files; a reader leaves it empty */
    /* Null for a sound file. Its `kind` is "cut-off", with `size` and, if the header is whole,
     * `expected`; "absurd" or "malformed", with a `detail`; or one that its reader names. */
    json_t *damage;
};

/* Takes over the tensor's name. */
void model_header_add(struct model_header *header, struct model_tensor tensor);

/* These keep the first damage, and return false. `expected` is 0 if it is not known. */
bool model_header_refuse(struct model_header *header, const char *kind, const char *pattern, ...)
    PRINTF_LIKE(3, 4);
bool model_header_cut_off(struct model_header *header, uint64_t size, uint64_t expected);

/* Adds a dimension, the row first. Refuses a tensor that grows absurd. */
bool model_tensor_extend(struct model_header *header, struct model_tensor *tensor, uint64_t extent);

void model_header_release(struct model_header *header);
#define AUTO_MODEL_HEADER __attribute__((cleanup(model_header_release)))
