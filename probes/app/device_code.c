#include "app/device_code.h"

void device_code_describe(json_t *app)
{
    (void)app;
}
