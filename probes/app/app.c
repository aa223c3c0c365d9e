#include "app/app.h"

char *app_choose(const char *given)
{
    (void)given;
    return must_copy("apps cannot be checked yet");
}

bool app_is_chosen(void)
{
    return false;
}

const json_t *app_layout(const json_t *environment)
{
    (void)environment;
    return NULL;
}

const char *app_library(const char *name, const json_t *environment)
{
    (void)name, (void)environment;
    return NULL;
}

json_t *app_inspect(void)
{
    return json_object();
}

void app_release(void)
{
}
