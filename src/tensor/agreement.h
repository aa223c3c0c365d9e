/* How far a whole model's outputs are from those of the same model on another device. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Minus infinity counts as finite, since some models mask tokens with it. All of it does not. */
bool outputs_are_finite(const float *values, size_t count);

/* The squared difference as a share of the reference's variance, each taken about its own mean.
 * Unrelated outputs give about 2. Places that either has masked are left out. */
double outputs_difference(const float *values, const float *reference, size_t count);

/* The value that this share of the others stays under. It sorts them. */
double quantile_of(double *values, size_t count, double share);
