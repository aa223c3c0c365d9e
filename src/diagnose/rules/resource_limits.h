/* What the rule on experiments shares with the one on hardships. */
#pragma once

#include "diagnose/diagnosis.h"

/* The finding on the folders of `facts.caches` that these changes of environment move. */
json_t *cache_finding(struct diagnosis *diagnosis, const json_t *changes);
