/* Which cases run at each level. */
#pragma once

#include "base/json.h"
#include "tensor/cases.h"

struct tensor_plan {
    struct tensor_case *cases; /* the caller frees this */
    size_t count;
};

/* Appends a case, unless the plan has one of its name. */
void tensor_plan_add(struct tensor_plan *plan, const struct tensor_case *added);

/* Nearly every matrix of a model has a multiple of this many rows, and every norm of this many
 * values. */
enum { USUAL_ROW_COUNT = 16, USUAL_NORM_LENGTH = 32 };

/* The m of the cases for one of a model's `rows`: small, and with its last group of rows as
 * partial. */
uint32_t tensor_rows_like(const json_t *row);

/* In all three, `rows` are a model's (model/model.h), which get cases of their own; it may be null.
 */

/* For doctor's own kernels. */
struct tensor_plan tensor_plan_for(enum level level, const json_t *rows);

/* For a ggml backend that knows these types. The caller sets each case's arithmetic. With
 * `sweeps`, every type also gets each count of columns for which ggml has a kernel of its own. */
struct tensor_plan tensor_plan_for_ggml(enum level level, const struct tensor_type *types,
                                        size_t type_count, bool sweeps, const json_t *rows);

/* For an API on which doctor has that one kernel. */
struct tensor_plan tensor_plan_for_matmul_f32(enum level level, const json_t *rows);
