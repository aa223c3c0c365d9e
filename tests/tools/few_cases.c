/* Linked into a copy of doctor, this leaves all kernels only their quick cases at every level. It
 * is for the tests of what follows the cases, such as features, memory, timing and a model's run.
 */
#include "tensor/plans.h"

typedef struct tensor_plan plan_maker(enum level level, const json_t *rows);

plan_maker __real_tensor_plan_for, __real_tensor_plan_for_matmul_f32;
plan_maker __wrap_tensor_plan_for, __wrap_tensor_plan_for_matmul_f32;
__typeof__(tensor_plan_for_ggml) __real_tensor_plan_for_ggml, __wrap_tensor_plan_for_ggml;

struct tensor_plan __wrap_tensor_plan_for(enum level level, const json_t *rows)
{
    (void)level;
    return __real_tensor_plan_for(LEVEL_QUICK, rows);
}

struct tensor_plan __wrap_tensor_plan_for_matmul_f32(enum level level, const json_t *rows)
{
    (void)level;
    return __real_tensor_plan_for_matmul_f32(LEVEL_QUICK, rows);
}

struct tensor_plan __wrap_tensor_plan_for_ggml(enum level level, const struct tensor_type *types,
                                               size_t type_count, bool sweeps, const json_t *rows)
{
    (void)level;
    return __real_tensor_plan_for_ggml(LEVEL_QUICK, types, type_count, sweeps, rows);
}
