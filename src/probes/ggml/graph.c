/* Each op of tensor/ops.h as a ggml graph. */
#include "probes/ggml/ggml.h"
#include "tensor/judge.h"

#define MOST_TENSORS 64

enum { ROPE_NEOX = 2, DESCENDING = 1 };

static void *swap_rows_and_slices(void *context, void *tensor)
{
    return ggml.ggml_permute(context, tensor, 0, 2, 1, 3);
}

static void *rope(void *context, void *rows, void *positions, uint32_t length, int mode)
{
    return ggml.ggml_rope_ext(context, rows, positions, NULL, (int)length, mode, 0, ROPE_BASE, 1, 0,
                              1, 0, 0);
}

static void *project_into_heads(void *context, const struct tensor_case *shape, void *weights,
                                void *rows)
{
    return ggml.ggml_reshape_3d(context, ggml.ggml_mul_mat(context, weights, rows),
                                shape->k / HEADS, HEADS, shape->n);
}

static void *attend(void *context, const struct tensor_case *shape, void *const *in, void *rows)
{
    uint32_t length = shape->k / HEADS;
    void *queries = rope(context, project_into_heads(context, shape, in[BLOCK_QUERY], rows),
                         in[BLOCK_POSITIONS], length, 0);
    void *keys = rope(context, project_into_heads(context, shape, in[BLOCK_KEY], rows),
                      in[BLOCK_POSITIONS], length, 0);
    void *values = project_into_heads(context, shape, in[BLOCK_VALUE], rows);
    void *scores = ggml.ggml_mul_mat(context, swap_rows_and_slices(context, keys),
                                     swap_rows_and_slices(context, queries));
    void *shares =
        ggml.ggml_soft_max_ext(context, scores, in[BLOCK_MASK], attention_scale(length), 0);
    void *mixed = ggml.ggml_mul_mat(
        context, ggml.ggml_cont(context, ggml.ggml_permute(context, values, 1, 2, 0, 3)), shares);
    void *joined = ggml.ggml_cont(context, swap_rows_and_slices(context, mixed));
    return ggml.ggml_mul_mat(context, in[BLOCK_OUTPUT],
                             ggml.ggml_reshape_3d(context, joined, shape->k, shape->n, 1));
}

/* In llama.cpp's order of nodes, which is what backends fuse. Gives the two terms of the last sum.
 */
static void block_but_for_its_sum(void *context, const struct tensor_case *shape, void *const *in,
                                  void *terms_ret[2])
{
    void *first =
        ggml.ggml_mul(context, ggml.ggml_rms_norm(context, in[BLOCK_TOKENS], NORM_EPSILON),
                      in[BLOCK_ATTENTION_NORM]);
    void *middle = ggml.ggml_add(context, attend(context, shape, in, first), in[BLOCK_TOKENS]);
    void *second = ggml.ggml_mul(context, ggml.ggml_rms_norm(context, middle, NORM_EPSILON),
                                 in[BLOCK_GATE_NORM]);
    void *gate = ggml.ggml_mul_mat(context, in[BLOCK_GATE], second);
    void *up = ggml.ggml_mul_mat(context, in[BLOCK_UP], second);
    void *gated = ggml.ggml_swiglu_split
                      ? ggml.ggml_swiglu_split(context, gate, up)
                      : ggml.ggml_mul(context, ggml.ggml_silu(context, gate), up);
    terms_ret[0] = ggml.ggml_mul_mat(context, in[BLOCK_DOWN], gated);
    terms_ret[1] = middle;
}

static void *apply(void *context, const struct tensor_case *shape, void *const *in)
{
    switch (shape->op) {
    case OP_MATMUL:
        return ggml.ggml_mul_mat(context, in[0], in[1]);
    case OP_GET_ROWS:
        return ggml.ggml_get_rows(context, in[0], in[1]);
    case OP_ADD:
    case OP_BLOCK:
        return ggml.ggml_add(context, in[0], in[1]);
    case OP_MUL:
        return ggml.ggml_mul(context, in[0], in[1]);
    case OP_SCALE:
        return ggml.ggml_scale(context, in[0], SCALE_FACTOR);
    case OP_SILU:
        return ggml.ggml_silu(context, in[0]);
    case OP_GELU:
        return ggml.ggml_gelu(context, in[0]);
    case OP_RMS_NORM:
        return ggml.ggml_rms_norm(context, in[0], NORM_EPSILON);
    case OP_SOFTMAX:
        return ggml.ggml_soft_max_ext(context, in[0], in[1], SCALE_FACTOR, 0);
    case OP_ROPE:
        return rope(context, in[0], in[1], shape->k, shape->traits & NEOX ? ROPE_NEOX : 0);
    case OP_MATMUL_ID:
        return ggml.ggml_mul_mat_id(context, in[0], in[1], in[2]);
    case OP_FLASH_ATTENTION:
        return ggml.ggml_flash_attn_ext(context, in[0], in[1], in[2], in[3],
                                        attention_scale(shape->k), 0, 0);
    case OP_ARGSORT:
        return ggml.ggml_argsort(context, in[0], DESCENDING);
    case OP_NORM:
        return ggml.ggml_norm(context, in[0], NORM_EPSILON);
    case OP_GROUP_NORM:
        return ggml.ggml_group_norm(context, in[0], NORM_GROUPS, NORM_EPSILON);
    case OP_IM2COL:
        return ggml.ggml_im2col(context, in[1], in[0], 1, 1, 1, 1, 1, 1, true,
                                shape->type->ggml_id);
    default:
        return NULL;
    }
}

void *ggml_new_case_context(void)
{
    return ggml.ggml_init((struct ggml_init_params){
        .size = MOST_TENSORS * ggml.ggml_tensor_overhead() + ggml.ggml_graph_overhead(),
        .no_alloc = true});
}

/* Models multiply permuted keys only by permuted queries, and SYCL asserts on anything else. */
bool ggml_input_is_view(const struct tensor_case *shape, size_t input)
{
    return shape->traits & VIEW && (input == 0 || shape->op == OP_MATMUL);
}

struct ggml_case ggml_describe_case(void *context, void *weights_context,
                                    const struct tensor_case *shape,
                                    const struct tensor_problem *problem)
{
    struct ggml_case graph = {0};
    void *operands[MOST_INPUTS] = {0};
    for (size_t i = 0; i < problem->input_count; i++) {
        const struct tensor_input *input = &problem->inputs[i];
        bool is_view = ggml_input_is_view(shape, i);
        graph.inputs[i] = ggml.ggml_new_tensor_3d(
            i == 0 && weights_context ? weights_context : context, input->type->ggml_id,
            input->length, is_view ? input->slices : input->rows,
            is_view ? input->rows : input->slices);
        operands[i] = is_view ? swap_rows_and_slices(context, graph.inputs[i]) : graph.inputs[i];
    }
    if (shape->op == OP_BLOCK)
        block_but_for_its_sum(context, shape, graph.inputs, operands);

    void *last = NULL;
    graph.output[0] = ggml.ggml_new_tensor_3d(context, TYPE_F32, GUARD_WORDS, 1, 1);
    if (shape->op == OP_COPY || shape->op == OP_SET_ROWS)
        graph.output[1] = ggml.ggml_new_tensor_3d(context, shape->type->ggml_id, shape->k, shape->n,
                                                  problem->inputs[0].slices);
    else
        graph.output[1] = last = apply(context, shape, operands);
    graph.output[2] = ggml.ggml_new_tensor_3d(context, TYPE_F32, GUARD_WORDS, 1, 1);

    if (shape->op == OP_COPY)
        last = ggml.ggml_cpy(context, operands[0], graph.output[1]);
    else if (shape->op == OP_SET_ROWS && ggml.ggml_set_rows)
        last = ggml.ggml_set_rows(context, graph.output[1], operands[0], operands[1]);
    if (last) {
        graph.nodes = ggml.ggml_new_graph(context);
        ggml.ggml_build_forward_expand(graph.nodes, last);
    }
    return graph;
}
