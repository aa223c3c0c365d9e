#include "diagnose/rules.h"

void rule_toolchain(struct diagnosis *diagnosis)
{
    (void)diagnosis;
}
