/* The requests that a worker answers.
 *
 *   {}                                            runs the machine probes that may block
 *   {api, only_driver?}                           lists the API's devices
 *   {api, measure_memory: true}                   lists them with their free memory
 *   {api, explain: library}                       lists, and says why that driver does not load
 *   {api, check: {index, name, level, seed}}      checks one, listing first if it has not yet */
#pragma once

#include "base/json.h"

void serve_request(const json_t *request);
