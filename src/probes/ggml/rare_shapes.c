#include "probes/ggml/rare_shapes.h"

#include "base/apis.h"
#include "tensor/plans.h"

enum { SHORT_ROW = 256, SHORT_ROW_UNIT = 64 };

static uint32_t rounded_up(uint32_t size, uint32_t unit)
{
    return (size + unit - 1) / unit * unit;
}

static bool is_models(const struct tensor_case *shape, const json_t *rows)
{
    FOR_EACH (row, rows)
        if (string_is(row, "type", shape->type->name) && get_integer(row, "k") == shape->k &&
            shape->m == tensor_rows_like(row))
            return true;
    return false;
}

static struct tensor_case nearest_usual(const char *backend, struct tensor_case shape)
{
    /* They assert on these, or sum what lies past the row. */
    if (shape.op == OP_NORM || shape.op == OP_RMS_NORM)
        shape.k = rounded_up(shape.k, USUAL_NORM_LENGTH);
    /* Their kernels for one column read past such a row. */
    if (shape.op == OP_MATMUL && shape.n == 1 && shape.k < SHORT_ROW)
        shape.k = rounded_up(shape.k, SHORT_ROW_UNIT);
    /* Until ggml 0.15.2, SYCL's kernels for reordered weights assert on a last, partial group. */
    if (same(backend, API_SYCL) && shape.op == OP_MATMUL && shape.type->block_length > 1 &&
        shape.n <= LARGEST_SMALL_BATCH)
        shape.m = rounded_up(shape.m, USUAL_ROW_COUNT);
    return shape;
}

bool ggml_shape_is_rare(const char *backend, const struct tensor_case *shape, const json_t *rows,
                        struct tensor_case *stand_in_ret)
{
    *stand_in_ret = (struct tensor_case){0};
    if (!backend_uses_api(backend, API_OPENCL) || is_models(shape, rows))
        return false;
    /* They claim every type of weights, and have no kernels for these. */
    if (contains_word("tq1_0 tq2_0 f8_e4m3", shape->type->name) &&
        !find_by(rows, "type", shape->type->name))
        return true;
    *stand_in_ret = nearest_usual(backend, *shape);
    return stand_in_ret->m != shape->m || stand_in_ret->k != shape->k;
}
