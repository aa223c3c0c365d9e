#include "toolchain/toolchain.h"

json_t *cmake_describe(const json_t *app)
{
    (void)app;
    return NULL;
}

json_t *toolchain_try(const struct pool_settings *settings, const json_t *facts)
{
    (void)settings, (void)facts;
    return json_object();
}

void toolchain_serve(const json_t *request)
{
    (void)request;
}
