#include "tensor/cases.h"

#include "base/text.h"

#define WORK_OF_A_VALUE 16

static const char *const op_names[OP_COUNT] = {
    "matmul",          "get_rows", "add",     "mul",
    "scale",           "silu",     "gelu",    "rms_norm",
    "softmax",         "rope",     "copy",    "matmul_id",
    "flash_attention", "set_rows", "argsort", "norm",
    "group_norm",      "im2col",   "block"};
static const char *const level_names[] = {"quick", "standard", "full"};

char *tensor_op_names(void)
{
    struct text names = {0};
    for (size_t i = 0; i < OP_COUNT; i++)
        text_add_item(&names, " ", "%s", op_names[i]);
    return text_take(&names);
}

const char *tensor_op_name(enum tensor_op op)
{
    return op_names[op];
}

char *tensor_case_name(const struct tensor_case *tensor_case)
{
    unsigned traits = tensor_case->traits;
    return format("%s %s m=%u n=%u k=%u%s%s%s%s%s%s", op_names[tensor_case->op],
                  tensor_case->type->name, tensor_case->m, tensor_case->n, tensor_case->k,
                  traits & OFF_GRID ? " off-grid" : "", traits & BROADCAST ? " broadcast" : "",
                  traits & VIEW ? " view" : "", traits & NEOX ? " neox" : "",
                  traits & REPACKED ? " repacked" : "", traits & REPEATED ? " repeated" : "");
}

uint64_t tensor_case_work(const struct tensor_case *tensor_case)
{
    uint64_t m = tensor_case->m, n = tensor_case->n;
    uint64_t products = tensor_case->op == OP_GET_ROWS ? 0 : m * n;
    return (products + (m + n) * WORK_OF_A_VALUE) * tensor_case->k;
}

const char *level_name(enum level level)
{
    return level_names[level];
}

bool level_parse(const char *name, enum level *level_ret)
{
    for (size_t i = 0; i < COUNT_OF(level_names); i++) {
        if (same_ignoring_case(name, level_names[i])) {
            *level_ret = (enum level)i;
            return true;
        }
    }
    return false;
}
