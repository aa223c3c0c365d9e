#include "formats/whisper.h"

#include "formats/model_reader.h"

#define MAGIC "lmgg"
#define WORD sizeof(uint32_t)
#define USUAL_AUDIO_CONTEXT 1500
#define LARGEST_SETTING ((uint64_t)1 << 20)
#define LONGEST_NAME 1024
#define MOST_DIMENSIONS 4
/* Its dimensions, the length of its name and its type. whisper.cpp ignores a shorter tail. */
#define TENSOR_START_BYTES (3 * WORD)

static uint32_t word(struct span start, size_t index)
{
    return span_u32(start, index * WORD);
}

static uint64_t take_setting(struct model_reader *reader, const char *of_what)
{
    return model_take_count(reader, WORD, LARGEST_SETTING, of_what);
}

static void skip_filters(struct model_reader *reader)
{
    uint64_t bands = take_setting(reader, "filters");
    model_skip(reader, bands * take_setting(reader, "values in a filter") * WORD);
}

static void skip_vocabulary(struct model_reader *reader)
{
    for (uint64_t left = take_setting(reader, "tokens"); left && !reader->header->damage; left--)
        model_skip(reader, take_setting(reader, "bytes in a token"));
}

/* These read what precedes the tensors, and return how many must follow, or 0 if it varies. */

static uint64_t read_whisper(struct model_reader *reader)
{
    static const char *const keys[] = {
        "vocabulary",   "audio_context", "audio_width", "audio_heads", "audio_layers",
        "text_context", "text_width",    "text_heads",  "text_layers", "bands"};
    json_t *settings = reader->header->settings;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        AUTO_FREE char *of_what = format("as its %s", keys[i]);
        set_integer(settings, keys[i], (long long)take_setting(reader, of_what));
    }
    model_skip(reader, WORD);
    skip_filters(reader);
    skip_vocabulary(reader);
    return (uint64_t)(11 + 15 * get_integer(settings, "audio_layers") +
                      24 * get_integer(settings, "text_layers"));
}

static uint64_t read_parakeet(struct model_reader *reader)
{
    model_skip(reader, 13 * WORD);
    uint64_t durations = take_setting(reader, "durations");
    model_skip(reader, WORD);
    skip_filters(reader);
    model_skip(reader, (take_setting(reader, "values in its window") + durations) * WORD);
    skip_vocabulary(reader);
    return 0;
}

static uint64_t read_silero(struct model_reader *reader)
{
    model_skip(reader, take_setting(reader, "bytes in a name") + 5 * WORD);
    uint64_t layers = take_setting(reader, "layers");
    model_skip(reader, (3 * layers + 4) * WORD);
    return 7 + 2 * layers;
}

struct family {
    const char *architecture;
    uint64_t (*read)(struct model_reader *reader);
};

/* Whisper and Parakeet give the number of their mel bands twice, each in its own places. */
static struct family family_of(struct span start)
{
    if (!span_starts_with(start, MAGIC))
        return (struct family){0};
    if (span_starts_with(span_from(start, 2 * WORD), "silero"))
        return (struct family){"silero", read_silero};
    if (word(start, 6) && word(start, 6) == word(start, 16))
        return (struct family){"parakeet", read_parakeet};
    if (word(start, 2) == USUAL_AUDIO_CONTEXT ||
        (word(start, 10) && word(start, 10) == word(start, 12)))
        return (struct family){"whisper", read_whisper};
    return (struct family){0};
}

bool whisper_recognise(struct span start)
{
    return family_of(start).read != NULL;
}

static void take_tensor(struct model_reader *reader)
{
    struct model_header *header = reader->header;
    uint64_t dimensions = model_take_count(reader, WORD, MOST_DIMENSIONS, "dimensions in a tensor");
    uint64_t name_length = model_take_count(reader, WORD, LONGEST_NAME, "bytes in a name");
    uint32_t type = (uint32_t)model_take_number(reader, WORD);
    if (!dimensions && !name_length && !type)
        model_header_refuse(header, "zeroed-tensors", "tensor %zu", header->count + 1);
    if (!name_length)
        model_header_refuse(header, "malformed", "a tensor has no name");
    uint64_t extents[MOST_DIMENSIONS] = {0};
    for (size_t i = 0; i < dimensions; i++)
        extents[i] = model_take_number(reader, WORD);
    struct model_tensor tensor = {
        .name = model_take_text(reader, name_length), .row_length = 1, .elements = 1};
    for (size_t i = 0; i < dimensions; i++)
        model_tensor_extend(header, &tensor, extents[i]);
    /* Only its size says where the next one starts. */
    if (!model_tensor_set_type(header, &tensor, type))
        model_header_refuse(header, "malformed", "the tensor %s has the unknown %s", tensor.name,
                            tensor.type);
    tensor.offset = reader->position;
    if (!header->damage && tensor.bytes > reader->file->size - reader->position) {
        model_header_cut_off(header, reader->file->size, 0);
        set_format(header->damage, "detail", "the tensor %s", tensor.name);
    }
    reader->position += tensor.bytes;
    reader->weights += tensor.bytes;
    model_header_add(header, tensor);
}

void whisper_read(const struct large_file *file, struct span start, struct model_header *header)
{
    AUTO_FREE struct model_reader *reader = model_reader_new(file, header);
    struct family family = family_of(start);
    set_string(header->settings, "general.architecture", family.architecture);
    model_skip(reader, strlen(MAGIC));
    uint64_t expected = family.read ? family.read(reader) : 0;
    while (!header->damage && file->size - reader->position >= TENSOR_START_BYTES) {
        take_tensor(reader);
        if (header->count > MOST_MODEL_TENSORS || reader->weights > MOST_MODEL_BYTES)
            model_header_refuse(header, "absurd", "%zu tensors of %s", header->count,
                                size_text(reader->weights).text);
    }
    if (header->count && header->count < expected)
        model_header_refuse(header, "too-few-tensors", "%zu of the %llu", header->count,
                            (unsigned long long)expected);
}
