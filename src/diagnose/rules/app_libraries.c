#include "diagnose/rules.h"

void rule_app_libraries(struct diagnosis *diagnosis)
{
    (void)diagnosis;
}
