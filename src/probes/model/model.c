#include "probes/model/model.h"

#include <errno.h>
#include <string.h>

#include "base/utf8.h"
#include "probes/model/parts.h"
#include "tensor/catalogue.h"
#include "tensor/plans.h"

#define MOST_TYPES 64
#define MOST_ROWS 24
#define LONGEST_ROW ((uint64_t)1 << 20)

char *model_check_path(const char *path)
{
    struct large_file file;
    if (!os_open_large_file(path, &file))
        return must_copy(errno == EISDIR   ? "it is a folder; name a model's file in it"
                         : errno == EINVAL ? "it is not a regular file"
                                           : strerror(errno));
    os_close_large_file(&file);
    return NULL;
}

/* Tables of integers are not multiplied. */
static bool has_rows_to_validate(const struct model_tensor *tensor)
{
    return (tensor->dimensions == 2 || tensor->dimensions == 3) && tensor->elements &&
           tensor->row_length <= LONGEST_ROW && ggml_type_named(tensor->type) &&
           !contains_word("i8 i16 i32 i64 f64", tensor->type);
}

static json_t *count_under(json_t *groups, const char *key, const struct model_tensor *tensor)
{
    json_t *group = json_object_get(groups, key);
    if (!group)
        set_string(group = set(groups, key, json_object()), "type", tensor->type);
    set_integer(group, "bytes", get_integer(group, "bytes") + (long long)tensor->bytes);
    return group;
}

static json_t *heaviest(json_t *groups, size_t most)
{
    json_t *sorted = json_array();
    FOR_EACH_MEMBER (key, group, groups) {
        size_t place = json_array_size(sorted);
        while (place && get_integer(json_array_get(sorted, place - 1), "bytes") <
                            get_integer(group, "bytes"))
            place--;
        json_array_insert(sorted, place, group);
        json_array_remove(sorted, most);
    }
    return sorted;
}

static bool has_tensor(const struct model_header *header, const char *name)
{
    for (size_t i = 0; i < header->count; i++)
        if (same(header->tensors[i].name, name))
            return true;
    return false;
}

/* Kernels for quantised weights take rows in groups. Tokens are only looked up in their table,
 * unless it stands in for the output's matrix. */
static uint64_t rows_over(const struct model_tensor *tensor, bool has_tied_output)
{
    bool is_multiplied = has_tied_output || !same(tensor->name, "token_embd.weight");
    return tensor->dimensions == 2 && is_multiplied &&
                   ggml_type_named(tensor->type)->block_length > 1
               ? tensor->elements / tensor->row_length % USUAL_ROW_COUNT
               : 0;
}

static void count_rows(json_t *rows, const struct model_tensor *tensor, bool has_tied_output)
{
    bool is_odd_norm = tensor->dimensions == 1 && same(tensor->type, "f32") &&
                       ends_with(tensor->name, "norm.weight") &&
                       tensor->row_length % USUAL_NORM_LENGTH && tensor->row_length <= LONGEST_ROW;
    if (!is_odd_norm && !has_rows_to_validate(tensor))
        return;
    long long length = (long long)tensor->row_length;
    long long over = (long long)rows_over(tensor, has_tied_output);
    AUTO_FREE char *key = format("%s %lld %lld %d", tensor->type, length, over, is_odd_norm);
    json_t *row = count_under(rows, key, tensor);
    set_integer(row, "k", length);
    if (over)
        set_integer(row, "rows_over", over);
    if (is_odd_norm)
        set_flag(row, "norm", true);
    /* Nothing else would try these shapes, so they must not be the ones that are dropped. */
    if (over || is_odd_norm)
        set_integer(row, "bytes", (long long)MOST_MODEL_BYTES);
}

static void add_types(json_t *model, const struct model_header *header)
{
    json_auto_t *types = json_object();
    json_auto_t *rows = json_object();
    uint64_t weights = 0;
    bool has_tied_output =
        has_tensor(header, "output_norm.weight") && !has_tensor(header, "output.weight");
    for (size_t i = 0; i < header->count; i++) {
        const struct model_tensor *tensor = &header->tensors[i];
        AUTO_FREE char *type = utf8_repair(tensor->type, strlen(tensor->type));
        weights += tensor->bytes;
        json_t *of_type = count_under(types, type, tensor);
        if (tensor->dimensions > 1)
            set_flag(of_type, "in_matrices", true);
        count_rows(rows, tensor, has_tied_output);
    }
    set_integer(model, "weights", (long long)weights);
    set(model, "types", heaviest(types, MOST_TYPES));
    FOR_EACH (row, set(model, "rows", heaviest(rows, MOST_ROWS)))
        json_object_del(row, "bytes");
}

json_t *model_inspect(const char *path, uint64_t context, struct model_header *header,
                      char **problem_ret)
{
    *problem_ret = model_check_path(path);
    if (*problem_ret)
        return NULL;
    json_t *model = json_object();
    set_string(model, "path", path);
    if (context)
        set_integer(model, "context", (long long)context);
    model_shards_read(path, model, header);
    if (!has(model, "damage") && string_is(model, "format", "whisper"))
        model_add_speech_layout(model, header);
    else if (!has(model, "damage"))
        model_add_layout(model, path, header);
    if (!has(model, "damage"))
        add_types(model, header);
    return model;
}
