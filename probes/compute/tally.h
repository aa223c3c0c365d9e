/* Counting a check's cases, and reporting them as compute/check.h says. */
#pragma once

#include "tensor/validate.h"

/* The first member of whatever computes the cases. */
struct tally {
    struct tensor_backend backend;
    long long passed, failed, unsupported;
    bool has_wrong_results;
};

struct tally tally_new(__typeof__(((struct tensor_backend *)0)->compute) compute);

/* Takes out of a plan what the request (compute/serve.h) does not ask for. */
void tally_select(struct tensor_plan *plan);

void tally_run(struct tally *tally, const struct tensor_plan *plan, uint64_t seed);

/* For a case that is not one of a plan's. Takes over `faults`, which may be null. */
void tally_case(struct tally *tally, const char *name, enum case_outcome outcome, json_t *faults);
