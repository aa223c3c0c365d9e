/* Telling zeros that replaced weights from those that a model holds by design. */
#pragma once

#include "probes/weights/scan.h"

/* Adds the run to the scan's facts if it shows a sign of damage. The bytes on both sides of it are
 * not zero. */
void zeros_examine(struct scan *scan, struct extent run);
