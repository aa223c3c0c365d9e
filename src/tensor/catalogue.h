/* Every type that ggml has numbered, whether or not doctor can decode it. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct ggml_type_entry {
    const char *name; /* as ggml spells it */
    int id;
    uint32_t block_length;
    size_t block_bytes;
};

extern const struct ggml_type_entry ggml_types[];
extern const size_t ggml_type_count;

/* Each gives null for a type that is retired or newer than doctor. Names ignore letter case. */
const struct ggml_type_entry *ggml_type_with_id(long long id);
const struct ggml_type_entry *ggml_type_named(const char *name);
