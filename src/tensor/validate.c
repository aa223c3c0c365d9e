#include "tensor/validate.h"

#include "os/threads.h"

/* Bounds the memory of a batch, and the time in which the worker has no progress to report. */
#define WORK_OF_A_BATCH (32 * WORK_WORTH_THREADS)

/* Releases the problem. */
static void validate_case(struct tensor_backend *backend, const struct tensor_case *tensor_case,
                          struct tensor_problem problem)
{
    int runs = tensor_case->traits & REPEATED ? REPEATED_RUNS : 1;
    int wrong_runs = 0;
    json_t *first_faults = NULL;
    enum case_outcome outcome = CASE_COMPUTED;
    for (int run = 0; run < runs && outcome == CASE_COMPUTED; run++) {
        struct bytes output = guarded_output_new(
            (tensor_result_bytes(&problem) + sizeof(uint32_t) - 1) / sizeof(uint32_t));
        outcome = backend->compute(backend, tensor_case, &problem, &output);
        json_auto_t *faults = outcome == CASE_COMPUTED ? tensor_judge(&problem, &output) : NULL;
        if (faults && !wrong_runs++)
            first_faults = json_incref(faults);
        free(output.data);
    }
    if (first_faults && runs > 1) {
        set_integer(first_faults, "runs", runs);
        set_integer(first_faults, "wrong_runs", wrong_runs);
    }
    tensor_problem_release(&problem);
    backend->judged(backend, tensor_case, outcome, first_faults);
}

struct batch {
    const struct tensor_case *cases;
    struct tensor_problem *problems;
    uint64_t seed;
};

static void prepare_case(void *context, size_t index)
{
    const struct batch *batch = context;
    batch->problems[index] = tensor_problem_for(&batch->cases[index], batch->seed);
}

/* A batch has a thread for each case; one that is large has a batch, and all threads, to itself. */
static size_t batch_length(const struct tensor_case *cases, size_t most, uint64_t *work_ret)
{
    size_t length = 0;
    for (*work_ret = 0; length < most && *work_ret < WORK_OF_A_BATCH; length++) {
        uint64_t work = tensor_case_work(&cases[length]);
        if (work >= WORK_OF_A_BATCH / 4)
            return length ? length : 1;
        *work_ret += work;
    }
    return length;
}

void tensor_validate(struct tensor_backend *backend, const struct tensor_plan *plan, uint64_t seed)
{
    for (size_t first = 0, length = 0; first < plan->count; first += length) {
        uint64_t work = 0;
        length = batch_length(plan->cases + first, plan->count - first, &work);
        AUTO_FREE struct tensor_problem *problems = must_alloc(length, sizeof *problems);
        struct batch batch = {plan->cases + first, problems, seed};
        if (work >= WORK_WORTH_THREADS)
            os_in_parallel(length, prepare_case, &batch);
        else
            for (size_t i = 0; i < length; i++)
                prepare_case(&batch, i);
        for (size_t i = 0; i < length; i++)
            validate_case(backend, &batch.cases[i], problems[i]);
    }
}
