/* Which devices share a card, and whether others are using it. */
#pragma once

#include "base/json.h"

/* Whether two devices may be the same hardware. All CPU devices are, and so are those that nothing
 * tells apart. */
bool may_share_card(const json_t *a, const json_t *b);

/* The free memory of an integrated GPU. On Linux, Sysman gives the host's free memory, as if the
 * page cache could not yield. `host_available` counts that cache, and is 0 on Windows. */
long long integrated_free_memory(const json_t *view, long long host_available);

/* Why heavy tests must leave this device's card alone, such as "other processes compute on this
 * card", or null. `apis` holds the facts of every API, by id. The text is constant. */
const char *reason_to_spare(const json_t *apis, const json_t *device);
