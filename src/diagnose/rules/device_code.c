#include "diagnose/rules.h"

void rule_device_code(struct diagnosis *diagnosis)
{
    (void)diagnosis;
}
