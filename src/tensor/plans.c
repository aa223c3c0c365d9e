#include "tensor/plans.h"

#include "base/text.h"

#define ANY NULL
#define F32 "f32"
#define FLOATS "f32 f16 bf16"
#define COMMON "f32 f16 q4_0 q8_0 q4_K q6_K"
#define CACHES "f16 q4_0 q8_0"
#define CONVERSIONS "f32 f16 bf16 q4_0 q4_1 q5_0 q5_1 q8_0 iq4_nl"
#define QUICK LEVEL_QUICK
#define STANDARD LEVEL_STANDARD
#define FULL LEVEL_FULL
#define LONGEST_MODEL_ROW (1 << 17)

struct shape {
    enum level level; /* a quick case is at that level alone */
    enum tensor_op op;
    const char *types;
    uint32_t m, n, k; /* k is rounded up to whole blocks */
    unsigned traits;
};

/* Sizes fall below, on and beside the work-group size. */
static const struct shape own_shapes[] = {
    {QUICK, OP_MATMUL, "q4_0", 33, 3, 96, 0},
    {QUICK, OP_GET_ROWS, "f16", 37, 9, 67, 0},
    {STANDARD, OP_MATMUL, ANY, 1, 1, 1, 0},
    {STANDARD, OP_MATMUL, ANY, 3, 2, 31, 0},
    {STANDARD, OP_MATMUL, ANY, 7, 1, 33, 0},
    {STANDARD, OP_MATMUL, ANY, 33, 3, 67, 0},
    {STANDARD, OP_MATMUL, ANY, 16, 1, 256, 0},
    {STANDARD, OP_MATMUL, ANY, 16, 2, 256, 0},
    {STANDARD, OP_MATMUL, ANY, 16, 8, 256, 0},
    {STANDARD, OP_MATMUL, ANY, 16, 9, 256, 0},
    {STANDARD, OP_MATMUL, FLOATS, 64, 32, 128, 0},
    {STANDARD, OP_MATMUL, ANY, 129, 17, 257, 0},
    {STANDARD, OP_MATMUL, ANY, 1, 65, 159, 0},
    {STANDARD, OP_MATMUL, ANY, 31, 5, 1025, EXACT},
    {STANDARD, OP_MATMUL, ANY, 13, 1, 4096, EXACT},
    {STANDARD, OP_MATMUL, ANY, 5, 3, 4099, EXACT},
    {STANDARD, OP_GET_ROWS, ANY, 1, 1, 1, 0},
    {STANDARD, OP_GET_ROWS, ANY, 3, 7, 31, 0},
    {STANDARD, OP_GET_ROWS, ANY, 5, 4, 256, 0},
    {STANDARD, OP_GET_ROWS, ANY, 37, 9, 67, 0},
    {STANDARD, OP_GET_ROWS, ANY, 301, 33, 257, 0},
    {STANDARD, OP_GET_ROWS, ANY, 11, 3, 4099, 0},
    {STANDARD, OP_COPY, "f16", 1, 7, 67, 0},
    {STANDARD, OP_COPY, "f16", 1, 2, 4096, 0},
    {STANDARD, OP_ROPE, F32, 1, 1, 128, 0},
    {STANDARD, OP_ROPE, F32, 1, 35, 80, 0},
    {FULL, OP_MATMUL, ANY, 4096, 1, 4096, EXACT},
    {FULL, OP_MATMUL, COMMON, 255, 9, 11008, EXACT},
    {FULL, OP_MATMUL, COMMON, 513, 255, 256, 0},
    {FULL, OP_GET_ROWS, COMMON, 8191, 512, 1024, 0},
    {FULL, OP_MATMUL, COMMON, 65, 9, 512, REPEATED | EXACT},
};

/* ggml has other kernels for one column, for up to eight, and for more. Its BLAS backend takes only
 * matrices of 32 by 32 and up. */
static const struct shape ggml_shapes[] = {
    {QUICK, OP_MATMUL, "q4_0", 33, 35, 256, 0},
    {QUICK, OP_MATMUL, "q4_0 q4_K", 32, 5, 256, REPACKED},
    {QUICK, OP_GET_ROWS, "q4_0", 37, 9, 256, 0},
    {STANDARD, OP_MATMUL, ANY, 16, 1, 256, 0},
    {STANDARD, OP_MATMUL, ANY, 67, 1, 96, 0},
    {STANDARD, OP_MATMUL, ANY, 16, 2, 256, 0},
    {STANDARD, OP_MATMUL, COMMON, 33, 3, 512, 0},
    {STANDARD, OP_MATMUL, ANY, 16, 8, 256, 0},
    {STANDARD, OP_MATMUL, ANY, 16, 9, 256, 0},
    {STANDARD, OP_MATMUL, ANY, 33, 35, 256, 0},
    {STANDARD, OP_MATMUL, ANY, 48, 1, 256, EXACT},
    {STANDARD, OP_MATMUL, ANY, 48, 8, 256, EXACT},
    {STANDARD, OP_MATMUL, ANY, 48, 33, 256, EXACT},
    {STANDARD, OP_MATMUL, ANY, 64, 32, 128, 0},
    {STANDARD, OP_MATMUL, COMMON, 129, 65, 288, 0},
    {STANDARD, OP_MATMUL, FLOATS, 33, 1, 67, 0},
    {STANDARD, OP_MATMUL, FLOATS, 33, 35, 67, 0},
    {STANDARD, OP_MATMUL, ANY, 13, 1, 4096, EXACT},
    {STANDARD, OP_MATMUL, ANY, 16, 9, 4096, EXACT},
    {STANDARD, OP_MATMUL, ANY, 16, 1, 512, OFF_GRID},
    {STANDARD, OP_MATMUL, ANY, 16, 9, 512, OFF_GRID},
    {STANDARD, OP_MATMUL, ANY, 16, 1, 256, BROADCAST},
    {STANDARD, OP_MATMUL, ANY, 16, 9, 256, BROADCAST},
    {STANDARD, OP_MATMUL, "f32 " CACHES, 32, 1, 128, BROADCAST | VIEW},
    {STANDARD, OP_MATMUL, "f32 " CACHES, 32, 9, 128, BROADCAST | VIEW},
    {STANDARD, OP_MATMUL, ANY, 32, 1, 256, REPACKED},
    {STANDARD, OP_MATMUL, ANY, 32, 5, 256, REPACKED},
    {STANDARD, OP_MATMUL, ANY, 96, 35, 512, REPACKED},
    {STANDARD, OP_MATMUL, ANY, 32, 9, 512, REPACKED | OFF_GRID},
    {STANDARD, OP_MATMUL, ANY, 32, 17, 4096, REPACKED | EXACT},
    {STANDARD, OP_GET_ROWS, ANY, 1, 1, 32, 0},
    {STANDARD, OP_GET_ROWS, ANY, 301, 33, 288, 0},
    {STANDARD, OP_GET_ROWS, ANY, 11, 3, 4096, 0},
    {STANDARD, OP_GET_ROWS, FLOATS, 37, 9, 67, 0},
    {STANDARD, OP_MATMUL_ID, ANY, 32, 1, 256, 0},
    {STANDARD, OP_MATMUL_ID, ANY, 32, 4, 256, 0},
    {STANDARD, OP_MATMUL_ID, ANY, 32, 35, 256, 0},
    {STANDARD, OP_MATMUL_ID, ANY, 32, 1, 256, REPACKED},
    {STANDARD, OP_MATMUL_ID, ANY, 32, 35, 256, REPACKED},
    {STANDARD, OP_COPY, CONVERSIONS, 1, 7, 256, 0},
    {STANDARD, OP_COPY, FLOATS, 1, 7, 67, 0},
    {STANDARD, OP_COPY, FLOATS, 1, 5, 64, VIEW},
    {STANDARD, OP_SET_ROWS, CONVERSIONS, 1, 1, 256, 0},
    {STANDARD, OP_SET_ROWS, CONVERSIONS, 1, 35, 96, 0},
    {STANDARD, OP_ROPE, F32, 8, 1, 128, 0},
    {STANDARD, OP_ROPE, F32, 3, 35, 80, 0},
    {STANDARD, OP_ROPE, F32, 8, 1, 128, NEOX},
    {STANDARD, OP_ROPE, F32, 3, 35, 64, NEOX},
    {STANDARD, OP_ROPE, F32, 4, 9, 64, VIEW},
    {STANDARD, OP_FLASH_ATTENTION, CACHES, 256, 1, 128, 0},
    {STANDARD, OP_FLASH_ATTENTION, CACHES, 256, 3, 64, 0},
    {STANDARD, OP_FLASH_ATTENTION, CACHES, 512, 35, 128, 0},
    {STANDARD, OP_ARGSORT, F32, 1, 3, 8, 0},
    {STANDARD, OP_ARGSORT, F32, 1, 9, 60, 0},
    {STANDARD, OP_ARGSORT, F32, 1, 2, 256, 0},
    {STANDARD, OP_NORM, F32, 1, 7, 67, 0},
    {STANDARD, OP_NORM, F32, 1, 3, 1280, 0},
    {STANDARD, OP_GROUP_NORM, F32, 64, 5, 7, 0},
    {STANDARD, OP_GROUP_NORM, F32, 160, 16, 16, 0},
    {STANDARD, OP_IM2COL, "f32 f16", 3, 5, 7, 0},
    {STANDARD, OP_IM2COL, "f32 f16", 32, 16, 16, 0},
    {FULL, OP_MATMUL, ANY, 1024, 1, 4096, EXACT},
    {FULL, OP_MATMUL, COMMON, 4096, 1, 14336, EXACT},
    {FULL, OP_MATMUL, COMMON, 512, 128, 4096, EXACT},
    {FULL, OP_MATMUL, COMMON, 513, 255, 256, 0},
    {FULL, OP_GET_ROWS, COMMON, 8191, 512, 1024, 0},
    {FULL, OP_MATMUL_ID, COMMON, 256, 65, 2048, EXACT},
    {FULL, OP_FLASH_ATTENTION, CACHES, 4096, 1, 128, 0},
    {FULL, OP_MATMUL, COMMON, 256, 1, 1024, REPEATED | EXACT},
    {FULL, OP_MATMUL, COMMON, 129, 35, 512, REPEATED | EXACT},
    {FULL, OP_MATMUL_ID, COMMON, 64, 35, 256, REPEATED | EXACT},
    {FULL, OP_FLASH_ATTENTION, "f16", 512, 9, 128, REPEATED},
    {FULL, OP_BLOCK, "f16 q4_0", 256, 9, 256, REPEATED},
    {STANDARD, OP_BLOCK, COMMON, 256, 1, 256, 0},
    {STANDARD, OP_BLOCK, "f32 " CACHES, 512, 12, 256, 0},
};

/* ggml's CUDA source has a kernel for each type and count of columns up to eight, and then for each
 * width of tile, with and without a check for the last rows. */
static const struct shape ggml_sweep_shapes[] = {
    {STANDARD, OP_MATMUL, ANY, 16, 3, 256, 0},
    {STANDARD, OP_MATMUL, ANY, 16, 4, 256, 0},
    {STANDARD, OP_MATMUL, ANY, 16, 5, 256, 0},
    {STANDARD, OP_MATMUL, ANY, 16, 6, 256, 0},
    {STANDARD, OP_MATMUL, ANY, 16, 7, 256, 0},
    {STANDARD, OP_MATMUL, ANY, 48, 2, 256, EXACT},
    {STANDARD, OP_MATMUL, ANY, 48, 3, 256, EXACT},
    {STANDARD, OP_MATMUL, ANY, 48, 4, 256, EXACT},
    {STANDARD, OP_MATMUL, ANY, 48, 5, 256, EXACT},
    {STANDARD, OP_MATMUL, ANY, 48, 6, 256, EXACT},
    {STANDARD, OP_MATMUL, ANY, 48, 7, 256, EXACT},
    {STANDARD, OP_MATMUL, ANY, 16, 16, 256, EXACT},
    {STANDARD, OP_MATMUL, ANY, 16, 24, 256, EXACT},
    {STANDARD, OP_MATMUL, ANY, 16, 32, 256, EXACT},
    {STANDARD, OP_MATMUL, ANY, 16, 48, 256, EXACT},
    {STANDARD, OP_MATMUL, ANY, 16, 64, 256, EXACT},
    {STANDARD, OP_MATMUL, ANY, 16, 80, 256, EXACT},
    {STANDARD, OP_MATMUL, ANY, 16, 96, 256, EXACT},
    {STANDARD, OP_MATMUL, ANY, 16, 112, 256, EXACT},
    {STANDARD, OP_MATMUL, ANY, 16, 128, 256, EXACT},
    {STANDARD, OP_MATMUL, ANY, 128, 16, 256, EXACT},
    {STANDARD, OP_MATMUL, ANY, 128, 64, 256, EXACT},
    {STANDARD, OP_MATMUL, ANY, 128, 128, 256, EXACT},
    {STANDARD, OP_MATMUL, ANY, 16, 1, 768, EXACT},
    {STANDARD, OP_MATMUL, ANY, 16, 5, 768, EXACT},
    {STANDARD, OP_MATMUL, ANY, 16, 17, 768, EXACT},
    {STANDARD, OP_MATMUL, ANY, 16, 1, 1024, EXACT},
    {STANDARD, OP_MATMUL, ANY, 16, 4, 1024, EXACT},
    {STANDARD, OP_MATMUL, ANY, 16, 4, 512, OFF_GRID},
    {STANDARD, OP_MATMUL, ANY, 16, 2, 256, BROADCAST},
    {STANDARD, OP_MATMUL, ANY, 16, 4, 256, BROADCAST},
    {STANDARD, OP_MATMUL, ANY, 16, 8, 256, BROADCAST},
    {STANDARD, OP_GET_ROWS, ANY, 1, 7, 256, 0},
    {STANDARD, OP_GET_ROWS, ANY, 5, 4, 256, 0},
    {STANDARD, OP_GET_ROWS, ANY, 64, 64, 512, 0},
};

static const struct shape shared_shapes[] = {
    {STANDARD, OP_ADD, F32, 7, 7, 67, 0},
    {STANDARD, OP_ADD, F32, 1, 9, 4096, BROADCAST},
    {STANDARD, OP_ADD, F32, 3, 12, 33, BROADCAST},
    {STANDARD, OP_MUL, F32, 7, 7, 67, 0},
    {STANDARD, OP_MUL, F32, 1, 9, 4096, BROADCAST},
    {STANDARD, OP_MUL, F32, 3, 12, 33, BROADCAST},
    {STANDARD, OP_SCALE, F32, 1, 7, 67, 0},
    {STANDARD, OP_SCALE, F32, 1, 2, 4096, 0},
    {STANDARD, OP_SILU, F32, 1, 7, 67, 0},
    {STANDARD, OP_SILU, F32, 1, 2, 4096, 0},
    {STANDARD, OP_GELU, F32, 1, 7, 67, 0},
    {STANDARD, OP_GELU, F32, 1, 2, 4096, 0},
    {STANDARD, OP_RMS_NORM, F32, 1, 1, 256, 0},
    {STANDARD, OP_RMS_NORM, F32, 1, 7, 67, 0},
    {STANDARD, OP_RMS_NORM, F32, 1, 3, 4096, 0},
    {STANDARD, OP_SOFTMAX, F32, 1, 1, 256, 0},
    {STANDARD, OP_SOFTMAX, F32, 1, 7, 67, 0},
    {STANDARD, OP_SOFTMAX, F32, 1, 35, 1025, 0},
    {FULL, OP_RMS_NORM, F32, 1, 35, 4096, REPEATED},
    {FULL, OP_SOFTMAX, F32, 1, 35, 1024, REPEATED},
};

struct planner {
    struct tensor_plan plan;
    enum level level;
    const struct tensor_type *types;
    size_t type_count;
    bool sweeps;
};

void tensor_plan_add(struct tensor_plan *plan, const struct tensor_case *added)
{
    for (size_t i = 0; i < plan->count; i++) {
        const struct tensor_case *old = &plan->cases[i];
        if (old->op == added->op && old->type == added->type && old->m == added->m &&
            old->n == added->n && old->k == added->k &&
            (old->traits | EXACT) == (added->traits | EXACT))
            return;
    }
    plan->cases = must_resize(plan->cases, plan->count + 1, sizeof *plan->cases);
    plan->cases[plan->count++] = *added;
}

static void add_case(struct tensor_plan *plan, const struct shape *shape,
                     const struct tensor_type *type)
{
    uint32_t k = (shape->k + type->block_length - 1) / type->block_length * type->block_length;
    tensor_plan_add(plan, &(struct tensor_case){.op = shape->op,
                                                .type = type,
                                                .m = shape->m,
                                                .n = shape->n,
                                                .k = k,
                                                .traits = shape->traits});
}

/* A kernel's cases stay together, and ops keep their order, so that the whole block comes last. */
static void add_shapes(struct planner *planner, enum tensor_op op, const struct shape *shapes,
                       size_t count)
{
    for (const struct tensor_type *type = planner->types;
         type < planner->types + planner->type_count; type++) {
        for (const struct shape *shape = shapes; shape < shapes + count; shape++) {
            bool is_due =
                shape->level <= planner->level && (shape->level > QUICK || planner->level == QUICK);
            if (shape->op == op && is_due &&
                (!shape->types || contains_word(shape->types, type->name)))
                add_case(&planner->plan, shape, type);
        }
    }
}

uint32_t tensor_rows_like(const json_t *row)
{
    return get_flag(row, "norm")
               ? 1
               : USUAL_ROW_COUNT + (uint32_t)get_integer(row, "rows_over") % USUAL_ROW_COUNT;
}

static void add_model_rows(struct planner *planner, enum tensor_op op, const json_t *rows)
{
    FOR_EACH (row, rows) {
        long long k = get_integer(row, "k");
        const char *type = get_string(row, "type");
        uint32_t m = tensor_rows_like(row);
        const struct shape norm = {planner->level, OP_RMS_NORM, type, m, 3, (uint32_t)k, 0};
        const struct shape shapes[] = {
            {planner->level, OP_MATMUL, type, m, 1, (uint32_t)k, EXACT},
            {planner->level, OP_MATMUL, type, m, 4, (uint32_t)k, EXACT},
            {planner->level, OP_MATMUL, type, m, 9, (uint32_t)k, EXACT},
            {planner->level, OP_GET_ROWS, type, 5, 3, (uint32_t)k, 0},
        };
        if (k <= 0 || k > LONGEST_MODEL_ROW)
            continue;
        if (get_flag(row, "norm"))
            add_shapes(planner, op, &norm, 1);
        else
            add_shapes(planner, op, shapes, planner->level == QUICK ? 1 : COUNT_OF(shapes));
    }
}

static struct tensor_plan make_plan(struct planner planner, const struct shape *shapes,
                                    size_t count, const json_t *rows)
{
    for (int op = 0; op < OP_COUNT; op++) {
        add_shapes(&planner, (enum tensor_op)op, shapes, count);
        if (planner.sweeps)
            add_shapes(&planner, (enum tensor_op)op, ggml_sweep_shapes,
                       COUNT_OF(ggml_sweep_shapes));
        add_shapes(&planner, (enum tensor_op)op, shared_shapes, COUNT_OF(shared_shapes));
        add_model_rows(&planner, (enum tensor_op)op, rows);
    }
    return planner.plan;
}

struct tensor_plan tensor_plan_for(enum level level, const json_t *rows)
{
    return make_plan(
        (struct planner){.level = level, .types = tensor_types, .type_count = tensor_type_count},
        own_shapes, COUNT_OF(own_shapes), rows);
}

struct tensor_plan tensor_plan_for_ggml(enum level level, const struct tensor_type *types,
                                        size_t type_count, bool sweeps, const json_t *rows)
{
    return make_plan(
        (struct planner){
            .level = level, .types = types, .type_count = type_count, .sweeps = sweeps},
        ggml_shapes, COUNT_OF(ggml_shapes), rows);
}

struct tensor_plan tensor_plan_for_matmul_f32(enum level level, const json_t *rows)
{
    struct planner planner = {.level = level, .types = tensor_type_named(F32), .type_count = 1};
    add_shapes(&planner, OP_MATMUL, &(struct shape){QUICK, OP_MATMUL, F32, 33, 3, 96, 0}, 1);
    add_shapes(&planner, OP_MATMUL, own_shapes, COUNT_OF(own_shapes));
    add_model_rows(&planner, OP_MATMUL, rows);
    return planner.plan;
}
