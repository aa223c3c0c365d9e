/* From the facts to the records that rules read. */
#pragma once

#include "diagnose/situation/diagnosis.h"

/* Fills a diagnosis that has no finding yet. The request and the facts must outlive it. */
void inventory_take(struct diagnosis *diagnosis, const json_t *request, const json_t *facts);
void inventory_release(struct diagnosis *diagnosis);

/* The rate of one timed kernel, in units a second; 0 unless the timings agreed. */
double steady_rate(struct run timing, const char *name);
