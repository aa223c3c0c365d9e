#include "formats/model_reader.h"

#include <stdio.h>

#include "base/utf8.h"
#include "tensor/catalogue.h"

struct model_reader *model_reader_new(const struct large_file *file, struct model_header *header)
{
    struct model_reader *reader = must_alloc(1, sizeof *reader);
    reader->file = file;
    reader->header = header;
    header->settings = json_object();
    return reader;
}

bool model_skip(struct model_reader *reader, uint64_t length)
{
    if (reader->header->damage)
        return false;
    if (length > LONGEST_MODEL_HEADER - (reader->position - reader->weights))
        return model_header_refuse(reader->header, "absurd", "a header of more than %s",
                                   size_text(LONGEST_MODEL_HEADER).text);
    if (reader->position + length > reader->file->size)
        return model_header_cut_off(reader->header, reader->file->size, 0);
    reader->position += length;
    return true;
}

/* Valid until the next read. */
static struct span take(struct model_reader *reader, size_t length)
{
    uint64_t start = reader->position;
    if (!model_skip(reader, length))
        return (struct span){0};
    if (reader->position > reader->window_start + reader->window_length) {
        reader->window_start = start;
        reader->window_length =
            os_read_large_file(reader->file, start, reader->window, sizeof reader->window);
    }
    struct span part = span_part((struct span){reader->window, reader->window_length},
                                 start - reader->window_start, length);
    if (!part.bytes)
        model_header_refuse(reader->header, "unreadable", "reading fails at byte %llu",
                            (unsigned long long)start);
    return part;
}

uint64_t model_take_number(struct model_reader *reader, size_t size)
{
    return span_number(take(reader, size), 0, size);
}

uint64_t model_take_count(struct model_reader *reader, size_t size, uint64_t most,
                          const char *of_what)
{
    uint64_t count = model_take_number(reader, size);
    if (count <= most)
        return count;
    model_header_refuse(reader->header, "absurd", "%llu %s, and the limit is %llu",
                        (unsigned long long)count, of_what, (unsigned long long)most);
    return 0;
}

char *model_take_text(struct model_reader *reader, size_t length)
{
    struct span text = take(reader, length);
    return utf8_repair(text.bytes ? text.bytes : "", text.length);
}

bool model_tensor_set_type(struct model_header *header, struct model_tensor *tensor, uint32_t id)
{
    const struct ggml_type_entry *type = ggml_type_with_id(id);
    if (!type) {
        snprintf(tensor->type, sizeof tensor->type, "type %u", (unsigned)id);
        return false;
    }
    snprintf(tensor->type, sizeof tensor->type, "%s", type->name);
    tensor->bytes = tensor->elements / type->block_length * type->block_bytes;
    if (tensor->row_length % type->block_length)
        model_header_refuse(header, "malformed",
                            "the rows of %s have %llu elements, which are not whole blocks of %s",
                            tensor->name, (unsigned long long)tensor->row_length, type->name);
    return true;
}
