#include "formats/safetensors.h"

#include <ctype.h>
#include <stdio.h>

#include "tensor/catalogue.h"

#define LENGTH_BYTES 8

bool safetensors_recognise(struct span start)
{
    /* Text has no zero among its first eight bytes; the header's length has. */
    return span_starts_with(span_from(start, LENGTH_BYTES), "{") &&
           memchr(start.bytes, 0, LENGTH_BYTES);
}

bool model_json_is_modest(const char *text, size_t length, const char *name,
                          struct model_header *header)
{
    AUTO_FREE char *excess = length > LONGEST_MODEL_JSON
                                 ? format("more than %s", size_text(LONGEST_MODEL_JSON).text)
                                 : json_excess(text, length, MOST_JSON_VALUES);
    return !excess || model_header_refuse(header, "absurd", "%s in %s", excess, name);
}

static json_t *read_table(const struct large_file *file, uint64_t length,
                          struct model_header *header)
{
    if (length > LONGEST_MODEL_JSON) {
        model_header_refuse(header, "absurd", "a header of %s, and the limit is %s",
                            size_text(length).text, size_text(LONGEST_MODEL_JSON).text);
        return NULL;
    }
    AUTO_FREE char *text = must_alloc(length + 1, 1);
    if (os_read_large_file(file, LENGTH_BYTES, text, length) != length) {
        model_header_cut_off(header, file->size, 0);
        return NULL;
    }
    if (!model_json_is_modest(text, length, "its header", header))
        return NULL;
    json_error_t error;
    json_t *table = json_loadb(text, length, JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, &error);
    if (!table)
        model_header_refuse(header, "malformed", "its JSON is broken: %s", error.text);
    return table;
}

/* One that is absent or negative comes out absurdly large. */
static uint64_t count_at(const json_t *array, size_t index)
{
    const json_t *value = json_array_get(array, index);
    return json_is_integer(value) ? (uint64_t)json_integer_value(value) : UINT64_MAX;
}

static bool describe(struct model_header *header, const json_t *entry, struct model_tensor *tensor)
{
    const json_t *shape = get(entry, "shape");
    uint64_t end = count_at(get(entry, "data_offsets"), 1);
    tensor->offset = count_at(get(entry, "data_offsets"), 0);
    if (!*get_string(entry, "dtype") || !json_is_array(shape) || end > INT64_MAX ||
        tensor->offset > end)
        return model_header_refuse(header, "malformed",
                                   "the tensor %s lacks a type, a shape or a place", tensor->name);
    if (end > MOST_MODEL_BYTES)
        return model_header_refuse(header, "absurd", "%s of tensors", size_text(end).text);
    tensor->bytes = end - tensor->offset;
    snprintf(tensor->type, sizeof tensor->type, "%s", get_string(entry, "dtype"));
    for (char *at = tensor->type; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    for (size_t i = json_array_size(shape); i-- > 0;)
        if (!model_tensor_extend(header, tensor, count_at(shape, i)))
            return false;
    const struct ggml_type_entry *type = ggml_type_named(tensor->type);
    return !type || tensor->elements * type->block_bytes == tensor->bytes * type->block_length ||
           model_header_refuse(header, "malformed", "the size of %s is not that of its shape",
                               tensor->name);
}

static int by_place(const void *first, const void *second)
{
    const struct model_tensor *a = first;
    const struct model_tensor *b = second;
    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    return (a->bytes > b->bytes) - (a->bytes < b->bytes);
}

static bool lay_out(struct model_header *header, uint64_t start, uint64_t file_bytes)
{
    if (header->count)
        qsort(header->tensors, header->count, sizeof *header->tensors, by_place);
    uint64_t end = 0;
    for (size_t i = 0; i < header->count; i++) {
        if (header->tensors[i].offset != end)
            return model_header_refuse(header, "malformed",
                                       "the tensor %s does not start where the one before it ends",
                                       header->tensors[i].name);
        header->tensors[i].offset += start;
        end += header->tensors[i].bytes;
    }
    if (start + end > file_bytes)
        return model_header_cut_off(header, file_bytes, start + end);
    /* The format's own library refuses this too. */
    return start + end == file_bytes ||
           model_header_refuse(header, "malformed", "%s follow the last tensor",
                               size_text(file_bytes - start - end).text);
}

void safetensors_read(const struct large_file *file, struct model_header *header)
{
    char start[LENGTH_BYTES] = {0};
    os_read_large_file(file, 0, start, sizeof start);
    uint64_t length = span_number((struct span){start, sizeof start}, 0, sizeof start);
    json_auto_t *table = read_table(file, length, header);
    json_object_del(table, "__metadata__");
    FOR_EACH_MEMBER (name, entry, table) {
        struct model_tensor tensor = {.name = must_copy(name), .row_length = 1, .elements = 1};
        bool is_sound = describe(header, entry, &tensor);
        model_header_add(header, tensor);
        if (!is_sound)
            return;
    }
    if (!header->damage)
        lay_out(header, LENGTH_BYTES + length, file->size);
}
