#include "tensor/agreement.h"

#include <math.h>
#include <stdlib.h>

#define GREATEST_DIFFERENCE 1e6

bool outputs_are_finite(const float *values, size_t count)
{
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i]) && values[i] != -INFINITY)
            return false;
        any |= isfinite(values[i]) != 0;
    }
    return any;
}

double outputs_difference(const float *values, const float *reference, size_t count)
{
    double places = 0, sum = 0, squares = 0, error_sum = 0, error_squares = 0;
    for (size_t i = 0; i < count; i++) {
        double expected = (double)reference[i];
        double error = (double)values[i] - expected;
        if (!__builtin_isfinite(error))
            continue;
        places++;
        sum += expected;
        squares += expected * expected;
        error_sum += error;
        error_squares += error * error;
    }
    double error = error_squares * places - error_sum * error_sum;
    double spread = squares * places - sum * sum;
    return error <= 0                             ? 0
           : error < GREATEST_DIFFERENCE * spread ? error / spread
                                                  : GREATEST_DIFFERENCE;
}

static int ascending(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

double quantile_of(double *values, size_t count, double share)
{
    qsort(values, count, sizeof *values, ascending);
    return count ? values[(size_t)((double)(count - 1) * share)] : 0;
}
