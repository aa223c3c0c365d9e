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

/* For a case that is not one of a plan's. Takes over `faults`, which may be null. */
void tally_case(struct tally *tally, const char *name, enum case_outcome outcome, json_t *faults);
