#include "formats/model_header.h"

void model_header_add(struct model_header *header, struct model_tensor tensor)
{
    if (header->count == header->capacity) {
        header->capacity = header->capacity * 2 + 64;
        header->tensors = must_resize(header->tensors, header->capacity, sizeof tensor);
    }
    header->tensors[header->count++] = tensor;
}

bool model_header_refuse(struct model_header *header, const char *kind, const char *pattern, ...)
{
    if (header->damage)
        return false;
    AUTO_TEXT struct text detail = {0};
    va_list arguments;
    va_start(arguments, pattern);
    text_addv(&detail, pattern, arguments);
    va_end(arguments);
    header->damage = json_pack("{ss}", "kind", kind);
    set_string(header->damage, "detail", text_view(&detail));
    return false;
}

bool model_header_cut_off(struct model_header *header, uint64_t size, uint64_t expected)
{
    if (header->damage)
        return false;
    header->damage = json_pack("{ss sI}", "kind", "cut-off", "size", (json_int_t)size);
    if (expected)
        set_integer(header->damage, "expected", (long long)expected);
    return false;
}

bool model_tensor_extend(struct model_header *header, struct model_tensor *tensor, uint64_t extent)
{
    if (extent > MOST_MODEL_BYTES || (extent && tensor->elements > MOST_MODEL_BYTES / extent))
        return model_header_refuse(header, "absurd", "a dimension of %llu in the tensor %s",
                                   (unsigned long long)extent, tensor->name);
    if (!tensor->dimensions++)
        tensor->row_length = extent;
    tensor->elements *= extent;
    return true;
}

void model_header_release(struct model_header *header)
{
    for (size_t i = 0; i < header->count; i++)
        free(header->tensors[i].name);
    free(header->tensors);
    strings_release(&header->paths);
    json_decref(header->settings);
    json_decref(header->damage);
    *header = (struct model_header){0};
}
