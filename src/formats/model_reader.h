/* Reads a model's file from front to back. Once the header has damage, every read gives nothing. */
#pragma once

#include "formats/model_header.h"
#include "formats/span.h"

/* A sparse file of zeros is a valid run of empty strings, so its size alone bounds no work. */
#define LONGEST_MODEL_HEADER ((uint64_t)256 << 20)
#define MODEL_WINDOW_BYTES 65536

struct model_reader {
    const struct large_file *file;
    struct model_header *header;
    uint64_t position;
    uint64_t weights; /* the bytes before `position` that are not the header's */
    size_t kept_elements;
    uint64_t window_start;
    size_t window_length;
    char window[MODEL_WINDOW_BYTES];
};

/* At the file's start, with empty settings in the header. The caller frees it. */
struct model_reader *model_reader_new(const struct large_file *file, struct model_header *header);

/* Passes over a part of the header. */
bool model_skip(struct model_reader *reader, uint64_t length);

/* A little-endian number of `size` bytes. */
uint64_t model_take_number(struct model_reader *reader, size_t size);

/* A number beyond `most` is absurd. */
uint64_t model_take_count(struct model_reader *reader, size_t size, uint64_t most,
                          const char *of_what);

/* Valid UTF-8, which the caller frees. `length` is at most that of the window. */
char *model_take_text(struct model_reader *reader, size_t length);

/* Names and sizes a tensor that has its dimensions, by ggml's number for its type. False for a
 * type that doctor does not know, whose size stays 0. */
bool model_tensor_set_type(struct model_header *header, struct model_tensor *tensor, uint32_t id);
