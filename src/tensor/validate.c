#include "tensor/validate.h"

void tensor_validate(struct tensor_backend *backend, const struct tensor_plan *plan, uint64_t seed)
{
    for (size_t i = 0; i < plan->count; i++) {
        const struct tensor_case *tensor_case = &plan->cases[i];
        struct tensor_problem problem = tensor_problem_for(tensor_case, seed);
        struct bytes output = guarded_output_new(problem.count);
        enum case_outcome outcome = backend->compute(backend, tensor_case, &problem, &output);
        backend->judged(backend, tensor_case, outcome,
                        outcome == CASE_COMPUTED ? tensor_judge(&problem, &output) : NULL);
        free(output.data);
        tensor_problem_release(&problem);
    }
}
