#include "tensor/validate.h"

static void validate_case(struct tensor_backend *backend, const struct tensor_case *tensor_case,
                          uint64_t seed)
{
    struct tensor_problem problem = tensor_problem_for(tensor_case, seed);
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

void tensor_validate(struct tensor_backend *backend, const struct tensor_plan *plan, uint64_t seed)
{
    for (size_t i = 0; i < plan->count; i++)
        validate_case(backend, &plan->cases[i], seed);
}
