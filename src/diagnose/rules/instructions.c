#include "diagnose/rules.h"

void rule_instructions(struct diagnosis *diagnosis)
{
    (void)diagnosis;
}
