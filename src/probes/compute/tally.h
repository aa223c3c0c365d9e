/* Running a check's cases, and reporting each as it ends. survey/case_progress.h adds the reports
 * up.
 *
 *   plan[]         in pieces, each a list of [name, op, type, batch class]
 *   marks[]        one (report/marks.h) for each case that has ended, from the order's `resume_at`
 *   other_marks[]  those of cases outside the plan
 *   wrong[]        the faults of a few cases */
#pragma once

#include "tensor/validate.h"

/* The first member of whatever computes the cases. */
struct tally {
    struct tensor_backend backend;
    bool failed; /* in this worker, or in the one that it carries on from */
    bool has_wrong_results;
    int examples;
    enum tensor_op example_op; /* of the latest example, as is the type */
    const struct tensor_type *example_type;
};

struct tally tally_new(__typeof__(((struct tensor_backend *)0)->compute) compute);

/* Takes out of a plan what the request (compute/request.h) does not ask for. */
void tally_select(struct tensor_plan *plan);

/* Once in a check. */
void tally_run(struct tally *tally, const struct tensor_plan *plan, uint64_t seed);

/* For a case that is not one of a plan's. Takes over `faults`, which may be null. */
void tally_case(struct tally *tally, const char *name, enum case_outcome outcome, json_t *faults);
