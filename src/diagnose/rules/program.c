#include "diagnose/rules.h"

void rule_program(struct diagnosis *diagnosis)
{
    (void)diagnosis;
}
