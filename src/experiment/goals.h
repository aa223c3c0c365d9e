/* What an experiment on one API should bring about, and whether it did.
 *
 * A goal is {key, kind, urgent}, and by kind
 *   alive    the listing ends, with a device, and not by a swap of drivers
 *   card     {card, pci, vendor_id}: a card that is not listed passes
 *   device   {device, name, pci?, backend_file?, level}: a device that failed, or works only alone,
 * passes more     {count, selector?, library?}: more than `count` devices pass loads    {library?}:
 * the app's libraries, or this plugin, can be loaded backend  {backend?}: the app starts, with a
 * device of this backend that passes ggml     ggml's SYCL backend would start */
#pragma once

#include "base/json.h"

/* From the report on the machine as it stands. The caller owns the array. */
json_t *goals_for(const json_t *report, const json_t *api);

/* The goals that the survey `trial` meets; none if it also broke something that worked in
 * `baseline`. Where no kernel could run, being listed counts as passing. */
json_t *goals_met(const json_t *goals, const json_t *baseline, const json_t *trial);
