#include "model/model.h"

json_t *model_inspect(const char *path, uint64_t context, char **problem_ret)
{
    (void)path, (void)context, (void)problem_ret;
    return json_object();
}
