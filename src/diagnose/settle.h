/* From the findings as rules left them to their final severities and order. */
#pragma once

#include "diagnose/situation/diagnosis.h"

/* Raises each cause to the severity of its consequences, applies --ignore, fills in default fixes,
 * * and sorts: root causes by severity and by their place in the chain, each followed by what it
 * causes. */
void findings_settle(struct diagnosis *diagnosis);
