/* The types of weights that a build knows. */
#include <math.h>

#include "linker/library.h"
#include "probes/ggml/ggml.h"
#include "tensor/catalogue.h"
#include "tensor/maths.h"
#include "worker/reply.h"

#define NEWEST_OF_DECEMBER_2024 35
#define MOST_TYPES 64
#define MOST_DRAWS 100000

static struct tensor_type types[MOST_TYPES];
static size_t type_count;

static void generate_by_quantising(const struct tensor_type *self, struct random *random,
                                   bool exact, uint8_t *block_ret)
{
    (void)exact;
    float values[LONGEST_BLOCK];
    for (uint32_t i = 0; i < self->block_length; i++)
        values[i] = random_signed_unit(random);
    ggml.ggml_quantize_chunk(self->ggml_id, values, block_ret, 0, 1, self->block_length, NULL);
}

/* Quantising to the IQ types takes seconds to set up, but any bytes are one of their blocks. This
 * draws until the scale, wherever it lies, is of a usual size. */
static void generate_by_drawing(const struct tensor_type *self, struct random *random, bool exact,
                                uint8_t *block_ret)
{
    (void)exact;
    double largest = 0;
    for (int draw = 0; draw < MOST_DRAWS && !(largest >= 1 && largest <= 2); draw++) {
        float values[LONGEST_BLOCK];
        random_fill(random, block_ret, self->block_bytes);
        self->decode(block_ret, values, self->block_length);
        largest = 0;
        for (uint32_t i = 0; i < self->block_length && largest <= 2; i++)
            largest = isfinite(values[i]) ? larger(largest, magnitude((double)values[i]))
                                          : (double)INFINITY;
    }
}

/* ggml has no count of its types, and does not check the number that it is asked about. A fork may
 * have given that number to another type. */
static const struct ggml_type_traits *traits_of(void *base, const struct ggml_type_entry *entry)
{
    AUTO_FREE char *decoder = format("dequantize_row_%s", entry->name);
    if (entry->id > NEWEST_OF_DECEMBER_2024 && !library_symbol(base, decoder))
        return NULL;
    const struct ggml_type_traits *traits = ggml.ggml_get_type_traits(entry->id);
    bool is_that_type = traits && traits->name && same_ignoring_case(traits->name, entry->name) &&
                        traits->block_length == entry->block_length &&
                        traits->block_bytes == entry->block_bytes;
    return is_that_type ? traits : NULL;
}

void ggml_learn_types(void *base)
{
    json_t *names = json_array();
    for (const struct ggml_type_entry *entry = ggml_types; entry < ggml_types + ggml_type_count;
         entry++) {
        const struct ggml_type_traits *traits = traits_of(base, entry);
        const struct tensor_type *own = tensor_type_named(entry->name);
        if (traits)
            json_array_append_new(names, json_string(entry->name));
        if (traits && own)
            types[type_count++] = *own;
        else if (traits && traits->to_float && !starts_with(entry->name, "q8_"))
            types[type_count++] = (struct tensor_type){
                .name = entry->name,
                .ggml_id = entry->id,
                .block_length = entry->block_length,
                .block_bytes = entry->block_bytes,
                /* The IQ1 types add an eighth of their scale to each quant. */
                .largest_offset = starts_with(entry->name, "iq1") ? 0.25 : 0,
                .decode = traits->to_float,
                .generate =
                    starts_with(entry->name, "iq") ? generate_by_drawing : generate_by_quantising,
            };
    }
    reply_set("types", names);
}

const struct tensor_type *ggml_weight_types(size_t *count_ret)
{
    *count_ret = type_count;
    return types;
}
