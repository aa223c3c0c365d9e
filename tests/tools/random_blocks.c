/* Prints a JSON line for each of doctor's types: random blocks in hex, and what doctor decodes. */
#include <stdio.h>

#include "tensor/types.h"

#define BLOCKS 64

int main(void)
{
    struct random random = {1};
    for (const struct tensor_type *type = tensor_types; type < tensor_types + tensor_type_count;
         type++) {
        static uint8_t bytes[BLOCKS * LONGEST_BLOCK];
        static float values[BLOCKS * LONGEST_BLOCK];
        for (size_t block = 0; block < BLOCKS; block++)
            type->generate(type, &random, block % 4 == 0, bytes + block * type->block_bytes);
        type->decode(bytes, values, (int64_t)BLOCKS * type->block_length);
        printf("{\"name\": \"%s\", \"id\": %d, \"bytes\": \"", type->name, type->ggml_id);
        for (size_t i = 0; i < BLOCKS * type->block_bytes; i++)
            printf("%02x", bytes[i]);
        printf("\", \"values\": [");
        for (size_t i = 0; i < (size_t)BLOCKS * type->block_length; i++)
            printf("%s%.17g", i ? "," : "", (double)values[i]);
        puts("]}");
    }
}
