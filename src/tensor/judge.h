/* Deciding whether results are right, and saying how they are wrong. */
#pragma once

#include "base/json.h"
#include "tensor/problem.h"

/* Words of guard on each side of the results. */
#define GUARD_WORDS 256

/* A block of guard, `count` words of poison, guard, to be copied to the device whole and back
 * again. The caller frees its data. */
struct bytes guarded_output_new(size_t count);

/* Null if every result is within its bound and the guards are whole. Otherwise an object with
 *   elements       how many results there are
 *   unwritten?, not_finite?, inexact?   how many are still poison, NaN or infinite, or off
 *   out_of_bounds? {count, first}: changed guard words; `first` counts from the first result
 *   examples?      [{row, column, got, expected, bound}], the worst first */
json_t *tensor_judge(const struct tensor_problem *problem, const struct bytes *guarded_output);
