/* Running cases through a backend's own kernels. */
#include "compute/device.h"
#include "compute/tally.h"
#include "ggml/ggml.h"
#include "tensor/judge.h"
#include "worker/reply.h"

enum { TYPE_F32 = 0, TYPE_I32 = 26 };
enum { ALLOCATION_FAILED = -2 };
#define TENSORS 5
#define LARGEST_SMALL_BATCH 8

struct check {
    struct tally tally;
    void *device, *backend;
};

struct graph {
    void *weights, *operand;
    void *output[3]; /* guard, results, guard: made in this order, so they lie in it too */
};

static struct graph describe(void *context, const struct tensor_case *shape)
{
    bool is_matmul = shape->op == OP_MATMUL;
    struct graph graph = {0};
    graph.weights = ggml.ggml_new_tensor_2d(context, shape->type->ggml_id, shape->k, shape->m);
    graph.operand = is_matmul ? ggml.ggml_new_tensor_2d(context, TYPE_F32, shape->k, shape->n)
                              : ggml.ggml_new_tensor_2d(context, TYPE_I32, shape->n, 1);
    graph.output[0] = ggml.ggml_new_tensor_2d(context, TYPE_F32, GUARD_WORDS, 1);
    graph.output[1] =
        (is_matmul ? ggml.ggml_mul_mat : ggml.ggml_get_rows)(context, graph.weights, graph.operand);
    graph.output[2] = ggml.ggml_new_tensor_2d(context, TYPE_F32, GUARD_WORDS, 1);
    return graph;
}

static void copy_output(const struct graph *graph, struct bytes output, bool to_device)
{
    size_t guard = GUARD_WORDS * sizeof(float);
    const size_t sizes[] = {guard, output.size - 2 * guard, guard};
    char *at = output.data;
    for (size_t i = 0; i < COUNT_OF(sizes); at += sizes[i++]) {
        if (to_device)
            ggml.ggml_backend_tensor_set(graph->output[i], at, 0, sizes[i]);
        else
            ggml.ggml_backend_tensor_get(graph->output[i], at, 0, sizes[i]);
    }
}

static json_t *refusal(const char *message)
{
    return failure_mark_contention(reply_failure(NULL, 0, NULL, message), false);
}

static json_t *run(const struct check *check, void *context, const struct graph *graph,
                   const char *name, const struct tensor_problem *problem, struct bytes output)
{
    ggml.ggml_backend_tensor_set(graph->weights, problem->weights.data, 0, problem->weights.size);
    ggml.ggml_backend_tensor_set(graph->operand, problem->operand.data, 0, problem->operand.size);
    copy_output(graph, output, true);
    reply_step("launch", name);
    void *nodes = ggml.ggml_new_graph(context);
    ggml.ggml_build_forward_expand(nodes, graph->output[1]);
    int status = ggml.ggml_backend_graph_compute(check->backend, nodes);
    if (status)
        return status == ALLOCATION_FAILED
                   ? refusal("the backend has no memory to work in")
                   : reply_failure("ggml_backend_graph_compute", status, NULL, NULL);
    reply_step("read back", name);
    copy_output(graph, output, false);
    return NULL;
}

static enum case_outcome compute_case(struct tensor_backend *self, const struct tensor_case *shape,
                                      const struct tensor_problem *problem, struct bytes *output)
{
    const struct check *check = (const struct check *)self;
    AUTO_FREE char *name = tensor_case_name(shape);
    reply_step("upload", name);
    void *context = ggml.ggml_init((struct ggml_init_params){
        .size = TENSORS * ggml.ggml_tensor_overhead() + ggml.ggml_graph_overhead(),
        .no_alloc = true});
    struct graph graph = describe(context, shape);
    enum case_outcome outcome = CASE_UNSUPPORTED;
    if (ggml.ggml_backend_dev_supports_op(check->device, graph.output[1])) {
        void *buffer = ggml.ggml_backend_alloc_ctx_tensors(context, check->backend);
        json_t *failure = buffer ? run(check, context, &graph, name, problem, *output)
                                 : refusal("the backend gives no buffer");
        outcome = failure ? CASE_BROKE : CASE_COMPUTED;
        if (failure)
            reply_append("errors", failure);
        ggml.ggml_backend_buffer_free(buffer);
    }
    ggml.ggml_free(context);
    return outcome;
}

/* On Arm, the CPU backend too sums halves as halves. */
static enum arithmetic arithmetic_of(const char *backend)
{
#if defined(__x86_64__)
    if (same(backend, "cpu"))
        return ARITHMETIC_GGML_SINGLE;
#endif
    return same(backend, "blas") ? ARITHMETIC_GGML_SINGLE : ARITHMETIC_GGML_HALF;
}

/* llvmpipe takes minutes to compile ggml's unrolled kernels for a few columns, which would pass for
 * a hang. */
static void drop_small_batches(struct tensor_plan *plan)
{
    size_t kept = 0;
    for (const struct tensor_case *shape = plan->cases; shape < plan->cases + plan->count; shape++)
        if (shape->op != OP_MATMUL || shape->n == 1 || shape->n > LARGEST_SMALL_BATCH)
            plan->cases[kept++] = *shape;
    plan->count = kept;
}

void ggml_check(const struct listed_device *device, enum level level, uint64_t seed)
{
    reply_step("context", NULL);
    struct check check = {.tally = tally_new(compute_case),
                          .device = device->handle,
                          .backend = ggml.ggml_backend_dev_init(device->handle, NULL)};
    if (!check.backend) {
        reply_append("errors", refusal("ggml_backend_dev_init gives no backend"));
        return;
    }
    struct tensor_plan plan =
        tensor_plan_for_ggml(level, arithmetic_of(get_string(device->properties, "backend")));
    if (get_flag(device->properties, "software_renderer"))
        drop_small_batches(&plan);
    tally_select(&plan);
    tally_run(&check.tally, &plan, seed);
    free(plan.cases);
    reply_step("release", "the backend");
    ggml.ggml_backend_free(check.backend);
}
