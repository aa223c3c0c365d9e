#include "diagnose/rules.h"

void rule_memory(struct diagnosis *diagnosis)
{
    (void)diagnosis;
}
