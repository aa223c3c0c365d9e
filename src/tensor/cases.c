#include "tensor/cases.h"

#include "base/text.h"

struct shape {
    enum tensor_op op;
    enum level level;
    uint32_t m, n, k; /* k is rounded up to whole blocks */
    bool exact;
};

/* Sizes fall below, on and beside the work-group size. Long rows are exact, because the bound for
 * rounded sums grows with the square of their length. */
static const struct shape shapes[] = {
    {OP_MATMUL, LEVEL_STANDARD, 1, 1, 1, false},
    {OP_MATMUL, LEVEL_STANDARD, 3, 2, 31, false},
    {OP_MATMUL, LEVEL_STANDARD, 7, 1, 33, false},
    {OP_MATMUL, LEVEL_STANDARD, 33, 3, 67, false},
    {OP_MATMUL, LEVEL_STANDARD, 16, 1, 256, false},
    {OP_MATMUL, LEVEL_STANDARD, 16, 2, 256, false},
    {OP_MATMUL, LEVEL_STANDARD, 16, 8, 256, false},
    {OP_MATMUL, LEVEL_STANDARD, 16, 9, 256, false},
    {OP_MATMUL, LEVEL_STANDARD, 64, 32, 128, false},
    {OP_MATMUL, LEVEL_STANDARD, 129, 17, 257, false},
    {OP_MATMUL, LEVEL_STANDARD, 1, 65, 159, false},
    {OP_MATMUL, LEVEL_STANDARD, 31, 5, 1025, true},
    {OP_MATMUL, LEVEL_STANDARD, 13, 1, 4096, true},
    {OP_MATMUL, LEVEL_STANDARD, 5, 3, 4099, true},
    {OP_GET_ROWS, LEVEL_STANDARD, 1, 1, 1, false},
    {OP_GET_ROWS, LEVEL_STANDARD, 3, 7, 31, false},
    {OP_GET_ROWS, LEVEL_STANDARD, 5, 4, 256, false},
    {OP_GET_ROWS, LEVEL_STANDARD, 37, 9, 67, false},
    {OP_GET_ROWS, LEVEL_STANDARD, 301, 33, 257, false},
    {OP_GET_ROWS, LEVEL_STANDARD, 11, 3, 4099, false},
    {OP_MATMUL, LEVEL_FULL, 4096, 1, 4096, true},
    {OP_MATMUL, LEVEL_FULL, 1023, 9, 11008, true},
    {OP_MATMUL, LEVEL_FULL, 513, 255, 256, false},
    {OP_GET_ROWS, LEVEL_FULL, 8191, 512, 1024, false},
};

static const struct {
    const char *type;
    struct shape shape;
} quick_cases[] = {
    {"q4_0", {OP_MATMUL, LEVEL_QUICK, 33, 3, 96, false}},
    {"f16", {OP_GET_ROWS, LEVEL_QUICK, 37, 9, 67, false}},
};

/* ggml has other kernels for one column, for up to eight, and for more. Its BLAS backend takes only
 * matrices of 32 by 32 and up. Rows are whole blocks of 32, as in every model. */
static const struct shape ggml_shapes[] = {
    {OP_MATMUL, LEVEL_QUICK, 33, 35, 256, false},
    {OP_GET_ROWS, LEVEL_QUICK, 37, 9, 256, false},
    {OP_MATMUL, LEVEL_STANDARD, 16, 1, 256, false},
    {OP_MATMUL, LEVEL_STANDARD, 67, 1, 96, false},
    {OP_MATMUL, LEVEL_STANDARD, 16, 2, 256, false},
    {OP_MATMUL, LEVEL_STANDARD, 33, 3, 512, false},
    {OP_MATMUL, LEVEL_STANDARD, 16, 8, 256, false},
    {OP_MATMUL, LEVEL_STANDARD, 16, 9, 256, false},
    {OP_MATMUL, LEVEL_STANDARD, 64, 32, 128, false},
    {OP_MATMUL, LEVEL_STANDARD, 129, 65, 288, false},
    {OP_MATMUL, LEVEL_STANDARD, 13, 1, 4096, false},
    {OP_GET_ROWS, LEVEL_STANDARD, 1, 1, 32, false},
    {OP_GET_ROWS, LEVEL_STANDARD, 301, 33, 288, false},
    {OP_GET_ROWS, LEVEL_STANDARD, 11, 3, 4096, false},
    {OP_MATMUL, LEVEL_FULL, 4096, 1, 4096, false},
    {OP_MATMUL, LEVEL_FULL, 513, 255, 1024, false},
    {OP_GET_ROWS, LEVEL_FULL, 8191, 512, 1024, false},
};

static const char *const level_names[] = {"quick", "standard", "full"};

static void add_case(struct tensor_plan *plan, const struct shape *shape,
                     const struct tensor_type *type)
{
    uint32_t blocks = (shape->k + type->block_length - 1) / type->block_length;
    plan->cases[plan->count++] = (struct tensor_case){
        .op = shape->op,
        .type = type,
        .m = shape->m,
        .n = shape->n,
        .k = blocks * type->block_length,
        .exact = shape->exact,
    };
}

struct tensor_plan tensor_plan_for(enum level level)
{
    struct tensor_plan plan = {must_alloc(tensor_type_count * COUNT_OF(shapes), sizeof *plan.cases),
                               0};
    if (level == LEVEL_QUICK) {
        for (size_t i = 0; i < COUNT_OF(quick_cases); i++)
            add_case(&plan, &quick_cases[i].shape, tensor_type_named(quick_cases[i].type));
        return plan;
    }
    for (size_t type = 0; type < tensor_type_count; type++)
        for (size_t i = 0; i < COUNT_OF(shapes); i++)
            if (shapes[i].level <= level)
                add_case(&plan, &shapes[i], &tensor_types[type]);
    return plan;
}

struct tensor_plan tensor_plan_for_ggml(enum level level, enum arithmetic arithmetic)
{
    struct tensor_plan plan = {
        must_alloc(tensor_type_count * COUNT_OF(ggml_shapes), sizeof *plan.cases), 0};
    for (const struct tensor_type *type = tensor_types; type < tensor_types + tensor_type_count;
         type++)
        for (size_t i = 0; i < COUNT_OF(ggml_shapes); i++)
            if (ggml_shapes[i].level <= level && (level > LEVEL_QUICK || same(type->name, "q4_0")))
                add_case(&plan, &ggml_shapes[i], type);
    for (size_t i = 0; i < plan.count; i++)
        plan.cases[i].arithmetic = arithmetic;
    return plan;
}

struct tensor_plan tensor_plan_for_kernel(enum level level, enum tensor_op op,
                                          const struct tensor_type *type)
{
    struct tensor_plan plan = tensor_plan_for(level);
    size_t kept = 0;
    for (size_t i = 0; i < plan.count; i++) {
        struct tensor_case candidate = plan.cases[i];
        if (candidate.op != op || (level > LEVEL_QUICK && candidate.type != type))
            continue;
        candidate.type = type;
        plan.cases[kept++] = candidate;
    }
    plan.count = kept;
    return plan;
}

char *tensor_op_names(void)
{
    return must_copy("matmul get_rows");
}

const char *tensor_op_name(enum tensor_op op)
{
    return op == OP_MATMUL ? "matmul" : "get_rows";
}

char *tensor_case_name(const struct tensor_case *tensor_case)
{
    return format("%s %s m=%u n=%u k=%u", tensor_op_name(tensor_case->op), tensor_case->type->name,
                  tensor_case->m, tensor_case->n, tensor_case->k);
}

const char *level_name(enum level level)
{
    return level_names[level];
}

bool level_parse(const char *name, enum level *level_ret)
{
    for (size_t i = 0; i < COUNT_OF(level_names); i++) {
        if (same_ignoring_case(name, level_names[i])) {
            *level_ret = (enum level)i;
            return true;
        }
    }
    return false;
}
