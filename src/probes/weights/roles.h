/* What a tensor's name and shape say about the values that it may soundly hold. */
#pragma once

#include "formats/model_header.h"

/* Learnt factors, as opposed to biases, masks, bounds and tables, which may be infinite. */
bool tensor_is_weights(const struct model_tensor *tensor);

/* One column of quantised bytes under a floating-point type, as bitsandbytes can store them. */
bool tensor_is_packed(const struct model_tensor *tensor);

/* A matrix other than those of experts and adapters, of which whole sets are pruned or start as
 * zeros. */
bool tensor_is_plain_matrix(const struct model_tensor *tensor);

/* A matrix that every token passes through, with no way round it. */
bool tensor_is_vital(const struct model_tensor *tensor);

/* Whether the names differ only in their numbers, as those of two layers do. */
bool tensors_are_alike(const struct model_tensor *a, const struct model_tensor *b);
