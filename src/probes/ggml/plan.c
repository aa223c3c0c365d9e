/* Which cases a backend gets. */
#include "base/apis.h"
#include "probes/compute/request.h"
#include "probes/compute/tally.h"
#include "probes/ggml/ggml.h"
#include "probes/ggml/precision.h"
#include "probes/ggml/rare_shapes.h"
#include "worker/reply.h"

#define LARGEST_SMALL_TILE 48

/* llvmpipe takes seconds to compile each of ggml's kernels for weights, and up to minutes for those
 * that are unrolled over a few columns, a large tile or fused ops. */
static bool is_too_slow_in_software(const struct tensor_case *shape)
{
    bool is_unrolled =
        (shape->n > 1 && shape->n <= LARGEST_SMALL_BATCH) || shape->m > LARGEST_SMALL_TILE;
    return (shape->op == OP_MATMUL && is_unrolled) || shape->op == OP_MATMUL_ID ||
           shape->op == OP_FLASH_ATTENTION || shape->op == OP_BLOCK ||
           !contains_word("f32 f16 q4_0 q8_0", shape->type->name);
}

static bool suits(const struct listed_device *device, const struct tensor_case *shape)
{
    if (shape->traits & REPACKED)
        return string_is(device->properties, "backend", "cpu") &&
               ggml_repacking_buffer_type(device->handle, shape);
    return !get_flag(device->properties, "software_renderer") || !is_too_slow_in_software(shape);
}

struct tensor_plan ggml_plan(const struct listed_device *device, enum level level)
{
    const char *backend = get_string(device->properties, "backend");
    const json_t *rows = get(request_order(), "rows");
    size_t type_count = 0;
    const struct tensor_type *types = ggml_weight_types(&type_count);
    /* Vulkan, SYCL and OpenCL compile each kernel at its first use, which would take many minutes.
     */
    bool sweeps =
        api_traits(backend)->backend.is_cuda_code || (level == LEVEL_FULL && same(backend, "cpu"));
    struct tensor_plan all = tensor_plan_for_ggml(level, types, type_count, sweeps, rows);
    struct ggml_units units = ggml_units_of(device->properties);
    struct tensor_plan usual = {0};
    struct tensor_plan rare = {0};
    for (struct tensor_case *shape = all.cases; shape < all.cases + all.count; shape++) {
        if (!suits(device, shape))
            continue;
        shape->arithmetic = ggml_arithmetic(backend, shape->type->name, units);
        struct tensor_case stand_in;
        bool is_rare = ggml_shape_is_rare(backend, shape, rows, &stand_in);
        /* Whoever names a case asks about that very shape. */
        tensor_plan_add(is_rare && !has(request_order(), "case") ? &rare : &usual, shape);
        if (is_rare && stand_in.type)
            tensor_plan_add(&usual, &stand_in);
    }
    free(all.cases);
    tally_select(&usual);
    tally_select(&rare);
    bool wants_rare = get_flag(request_order(), "rare_shapes");
    if (rare.count && !wants_rare)
        reply_set("has_rare_shapes", json_true());
    free(wants_rare ? usual.cases : rare.cases);
    return wants_rare ? rare : usual;
}
