#include "probes/speed/workloads.h"

#include "probes/compute/device.h"

#define ROW_LENGTH 2048 /* these three as in kernels/speed.cl */
#define CHAINS 8
#define CHAIN_LENGTH 4096
#define LARGEST_ACTIVATION 3

static const struct {
    const char *name, *kernel, *type;
} kinds[WORKLOAD_COUNT] = {
    {"fp32", "multiply_add", NULL},  {"bandwidth", "matvec_f32", "f32"},
    {"f16", "matvec_f16", "f16"},    {"q8_0", "matvec_q8_0", "q8_0"},
    {"q4_0", "matvec_q4_0", "q4_0"},
};

static void prepare_chains(struct workload *workload, const float *activations)
{
    workload->period = GROUP_SIZE;
    workload->per_group = 2.0 * CHAINS * CHAIN_LENGTH * GROUP_SIZE;
    for (size_t lane = 0; lane < GROUP_SIZE; lane++)
        for (size_t chain = 0; chain < CHAINS; chain++)
            workload->expected[lane] += (double)activations[chain * GROUP_SIZE + lane] +
                                        (double)activations[lane] * CHAIN_LENGTH;
}

static void prepare_matvec(struct workload *workload, const float *activations,
                           const struct tensor_type *type, struct random *random)
{
    workload->period = TILE_ROWS;
    workload->row_bytes = tensor_row_bytes(type, ROW_LENGTH);
    workload->per_group = (double)workload->row_bytes * GROUP_SIZE;
    uint8_t *tile = must_alloc(TILE_ROWS, workload->row_bytes);
    workload->tile = (struct bytes){tile, TILE_ROWS * workload->row_bytes};
    for (size_t at = 0; at < workload->tile.size; at += type->block_bytes)
        type->generate(type, random, true, tile + at);
    for (size_t row = 0; row < TILE_ROWS; row++) {
        float weights[ROW_LENGTH];
        type->decode(tile + row * workload->row_bytes, weights, ROW_LENGTH);
        for (size_t i = 0; i < ROW_LENGTH; i++)
            workload->expected[row] += (double)weights[i] * (double)activations[i];
    }
}

struct workload workload_new(size_t index, uint64_t seed)
{
    struct random random = {seed + index};
    float *activations = must_alloc(ROW_LENGTH, sizeof *activations);
    for (size_t i = 0; i < ROW_LENGTH; i++)
        activations[i] =
            (float)(random_sign(&random) * random_between(&random, 1, LARGEST_ACTIVATION));
    struct workload workload = {.name = kinds[index].name,
                                .kernel = kinds[index].kernel,
                                .activations = {activations, ROW_LENGTH * sizeof *activations}};
    if (kinds[index].type)
        prepare_matvec(&workload, activations, tensor_type_named(kinds[index].type), &random);
    else
        prepare_chains(&workload, activations);
    return workload;
}

void workload_release(struct workload *workload)
{
    free(workload->tile.data);
    free(workload->activations.data);
}
