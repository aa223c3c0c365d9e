#include "probes/compute/request.h"

static const json_t *current;

void request_begin(const json_t *request)
{
    current = request;
}

const json_t *request_setup(void)
{
    return get(current, "setup");
}

const json_t *request_order(void)
{
    return get(current, "check");
}
