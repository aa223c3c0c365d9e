/* The requests that a worker answers.
 *
 *   {}                                            runs the machine probes that may block
 *   {api, only_driver?}                           lists the API's devices
 *   {api, measure_memory: true}                   lists them with their free memory
 *   {api, explain: library}                       lists, and says why that driver does not load
 *   {api, check: {index, name, level, seed}}      checks one, listing first if it has not yet
 *   {api, check: {..., memory: {free?}}}          tests its memory, of which `free` is free
 *   {api, check: {..., memory: {speed, free?}}}   times it
 *   {api, check: {..., memory: {peer}}}           copies to and from the device {index, name}
 *   {usage: true}                                 says how cards are being used, as `cards`
 *   {msvc_runtime: libraries}                     locks a mutex (msvc/runtime.h)
 *
 * A request to an API may have `setup`, the member of that name in the facts of the API or, for a
 * lone driver, of that driver. Its `preload` lists libraries that the app would have loaded first.
 */
#pragma once

#include "base/json.h"

void serve_request(const json_t *request);
