#include "diagnose/rules.h"

void rule_model(struct diagnosis *diagnosis)
{
    (void)diagnosis;
}
