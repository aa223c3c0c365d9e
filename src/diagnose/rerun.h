/* The command that runs one failing case again. */
#pragma once

#include "diagnose/situation/diagnosis.h"

/* Gives it to each finding with a `failing_case`, as the last fix. For when the causes are known.
 */
void offer_reruns(struct diagnosis *diagnosis);
