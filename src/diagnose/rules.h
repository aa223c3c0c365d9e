/* The rules, in the order in which they run. Later ones may link earlier findings to a cause. */
#pragma once

#include "diagnose/diagnosis.h"

/* What was seen to go wrong. */
void rule_loaders(struct diagnosis *diagnosis);
void rule_drivers(struct diagnosis *diagnosis);
void rule_kernels(struct diagnosis *diagnosis);
void rule_features(struct diagnosis *diagnosis);
void rule_conflicts(struct diagnosis *diagnosis);

/* What the run comes to. */
void rule_incomplete(struct diagnosis *diagnosis);
void rule_no_device(struct diagnosis *diagnosis);
void rule_requirements(struct diagnosis *diagnosis);

/* A driver-crash or driver-hang for a run that died. `device` and `library` may be null. */
json_t *add_death(struct diagnosis *diagnosis, const char *api, const char *library,
                  const json_t *device, const json_t *run);

/* The run in which this driver was listed alone, or null if it never was. */
json_t *listing_of_driver(const json_t *api, const json_t *driver);
