#include "probes/weights/roles.h"

#include <string.h>

#define DIGITS "0123456789"

bool tensor_is_weights(const struct model_tensor *tensor)
{
    const char *dot = strrchr(tensor->name, '.');
    const char *last = dot ? dot + 1 : tensor->name;
    return (contains(last, "weight") && !contains(tensor->name, "mask")) ||
           contains_word("scales lora_a lora_b", last);
}

bool tensor_is_packed(const struct model_tensor *tensor)
{
    return tensor->dimensions == 2 && tensor->row_length == 1 && ends_with(tensor->name, ".weight");
}

bool tensor_is_plain_matrix(const struct model_tensor *tensor)
{
    return tensor->row_length > 1 && tensor->elements > tensor->row_length &&
           tensor_is_weights(tensor) && !contains(tensor->name, "exp") &&
           !contains_ignoring_case(tensor->name, "lora") && !contains(tensor->name, "adapter");
}

bool tensor_is_vital(const struct model_tensor *tensor)
{
    return contains_word("token_embd.weight output.weight model.embed_tokens.weight lm_head.weight "
                         "decoder.token_embedding.weight",
                         tensor->name);
}

bool tensors_are_alike(const struct model_tensor *a, const struct model_tensor *b)
{
    for (const char *x = a->name, *y = b->name;; x++, y++) {
        x += strspn(x, DIGITS);
        y += strspn(y, DIGITS);
        if (*x != *y || !*x)
            return *x == *y;
    }
}
