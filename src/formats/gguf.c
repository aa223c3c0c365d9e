#include "formats/gguf.h"

#include "formats/model_reader.h"
#include "tensor/catalogue.h"

#define DEFAULT_ALIGNMENT 32

#define MOST_KEYS 16384
#define MOST_ELEMENTS ((uint64_t)1 << 24)
#define LONGEST_NAME 1024
#define LONGEST_KEPT_STRING 256
#define LONGEST_KEPT_ARRAY 4096
#define MOST_KEPT_ELEMENTS 131072
/* ggml takes four, and stable-diffusion.cpp's own reader one more for video models. */
#define MOST_DIMENSIONS 5

enum value_type { U8, I8, U16, I16, U32, I32, F32, BOOLEAN, STRING, ARRAY, U64, I64, F64, TYPES };
static const size_t value_sizes[TYPES] = {1, 1, 2, 2, 4, 4, 4, 1, 0, 0, 8, 8, 8};

static char *take_name(struct model_reader *reader)
{
    return model_take_text(reader, model_take_count(reader, 8, LONGEST_NAME, "bytes in a name"));
}

static enum value_type take_type(struct model_reader *reader, const char *key)
{
    uint64_t type = model_take_number(reader, 4);
    if (type < TYPES)
        return (enum value_type)type;
    model_header_refuse(reader->header, "malformed",
                        "the key %s has a value of the unknown type %u", key, (unsigned)type);
    return U8;
}

static bool is_integer(enum value_type type)
{
    return value_sizes[type] && type != F32 && type != F64;
}

static json_t *take_integer(struct model_reader *reader, enum value_type type)
{
    uint64_t bits = model_take_number(reader, value_sizes[type]);
    bool is_signed = type == I8 || type == I16 || type == I32;
    uint64_t sign = is_signed ? (uint64_t)1 << (8 * value_sizes[type] - 1) : 0;
    return json_integer((json_int_t)((bits ^ sign) - sign));
}

static json_t *take_array(struct model_reader *reader, const char *key)
{
    enum value_type type = take_type(reader, key);
    if (type == ARRAY)
        model_header_refuse(reader->header, "malformed", "the key %s has an array of arrays", key);
    uint64_t count = model_take_count(
        reader, 8, type == STRING ? MOST_ELEMENTS : LONGEST_MODEL_HEADER, "elements in an array");
    if (is_integer(type) && count <= LONGEST_KEPT_ARRAY &&
        reader->kept_elements < MOST_KEPT_ELEMENTS) {
        json_t *array = json_array();
        reader->kept_elements += count;
        while (count--)
            json_array_append_new(array, take_integer(reader, type));
        return array;
    }
    if (type != STRING)
        model_skip(reader, count * value_sizes[type]);
    while (type == STRING && count && model_skip(reader, model_take_number(reader, 8)))
        count--;
    return json_null();
}

/* JSON's null stands for a value that is not kept. */
static json_t *take_value(struct model_reader *reader, const char *key)
{
    enum value_type type = take_type(reader, key);
    if (type == ARRAY)
        return take_array(reader, key);
    if (is_integer(type))
        return take_integer(reader, type);
    uint64_t length = type == STRING ? model_take_number(reader, 8) : value_sizes[type];
    if (type == STRING && length <= LONGEST_KEPT_STRING) {
        AUTO_FREE char *text = model_take_text(reader, length);
        return new_string(text);
    }
    model_skip(reader, length);
    return json_null();
}

static void take_setting(struct model_reader *reader)
{
    AUTO_FREE char *key = take_name(reader);
    if (!*key)
        model_header_refuse(reader->header, "malformed", "a key has no name");
    if (json_object_get(reader->header->settings, key))
        model_header_refuse(reader->header, "malformed", "the key %s occurs twice", key);
    set(reader->header->settings, key, take_value(reader, key));
}

static void take_tensor(struct model_reader *reader)
{
    struct model_tensor tensor = {.name = take_name(reader), .row_length = 1, .elements = 1};
    if (!*tensor.name)
        model_header_refuse(reader->header, "malformed", "a tensor has no name");
    for (uint64_t left = model_take_count(reader, 4, MOST_DIMENSIONS, "dimensions in a tensor");
         left; left--)
        model_tensor_extend(reader->header, &tensor, model_take_number(reader, 8));
    uint32_t id = (uint32_t)model_take_number(reader, 4);
    tensor.offset = model_take_count(reader, 8, MOST_MODEL_BYTES, "bytes before a tensor");
    model_tensor_set_type(reader->header, &tensor, id);
    model_header_add(reader->header, tensor);
}

static uint64_t aligned(uint64_t size, uint64_t alignment)
{
    return (size + alignment - 1) & ~(alignment - 1);
}

/* Nothing follows the last tensor, so only another with such rows can show that it is cut off. */
static uint64_t size_of_unknown_last(const struct model_header *header, uint64_t data_bytes,
                                     uint64_t alignment)
{
    const struct model_tensor *last = &header->tensors[header->count - 1];
    uint64_t bytes = data_bytes > last->offset ? data_bytes - last->offset : 1;
    for (const struct model_tensor *other = header->tensors; other < last; other++) {
        if (!same(other->type, last->type) || other->row_length != last->row_length ||
            other->bytes <= alignment || !other->elements)
            continue;
        double least =
            (double)(other->bytes - alignment) / (double)other->elements * (double)last->elements;
        if (least > (double)bytes)
            bytes = least < (double)MOST_MODEL_BYTES ? (uint64_t)least : MOST_MODEL_BYTES;
    }
    return bytes;
}

static bool lay_out(struct model_header *header, uint64_t header_bytes, uint64_t file_bytes)
{
    const json_t *given = json_object_get(header->settings, "general.alignment");
    uint64_t alignment = given ? (uint64_t)json_integer_value(given) : DEFAULT_ALIGNMENT;
    if (!alignment || alignment & (alignment - 1) || alignment > UINT32_MAX)
        return model_header_refuse(header, "malformed", "its alignment is not a power of two");
    uint64_t start = aligned(header_bytes, alignment);
    uint64_t end = 0;
    for (size_t i = 0; i < header->count; i++) {
        struct model_tensor *tensor = &header->tensors[i];
        if (tensor->offset != aligned(end, alignment))
            return model_header_refuse(header, "malformed",
                                       "the tensor %s does not start where the one before it ends",
                                       tensor->name);
        if (!ggml_type_named(tensor->type) && i + 1 == header->count)
            tensor->bytes = size_of_unknown_last(
                header, file_bytes > start ? file_bytes - start : 0, alignment);
        else if (!ggml_type_named(tensor->type) && tensor[1].offset > tensor->offset)
            tensor->bytes = tensor[1].offset - tensor->offset;
        end = tensor->offset + tensor->bytes;
    }
    for (size_t i = 0; i < header->count; i++)
        header->tensors[i].offset += start;
    if (end > MOST_MODEL_BYTES)
        return model_header_refuse(header, "absurd", "%s of tensors", size_text(end).text);
    return !end || start + end <= file_bytes ||
           model_header_cut_off(header, file_bytes, start + end);
}

void gguf_read(const struct large_file *file, struct model_header *header)
{
    AUTO_FREE struct model_reader *reader = model_reader_new(file, header);
    model_skip(reader, strlen(GGUF_MAGIC));
    unsigned version = (unsigned)model_take_number(reader, 4);
    if (version && !(version & 0xFFFF))
        model_header_refuse(header, "byte-swapped", "%s", "");
    if (version != 2 && version != 3)
        model_header_refuse(header, "version", "%u", version);
    uint64_t tensors = model_take_count(reader, 8, MOST_MODEL_TENSORS, "tensors");
    uint64_t keys = model_take_count(reader, 8, MOST_KEYS, "keys");
    for (; keys && !header->damage; keys--)
        take_setting(reader);
    for (; tensors && !header->damage; tensors--)
        take_tensor(reader);
    if (!header->damage)
        lay_out(header, reader->position, file->size);
}
