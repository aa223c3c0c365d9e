#include "memory/memory_test.h"

void memory_examine(const struct pool_settings *settings, const json_t *request, json_t *facts)
{
    (void)settings, (void)request, (void)facts;
}

void memory_serve(const struct api_probe *api, const struct listed_device *device,
                  const json_t *check)
{
    (void)api, (void)device, (void)check;
}
