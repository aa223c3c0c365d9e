/* The result of `doctor diff`, as the JSON that docs/reference/saved-reports.md describes.
 *
 * `disputes` are from census_disputes(), and `machines` is [{name, summary?, problem?}] by number.
 */
#pragma once

#include "base/json.h"

/* What changed from the first machine to the second. */
json_t *compare_pair(const json_t *disputes, const json_t *machines);

/* Which machines differ from the majority. */
json_t *compare_fleet(const json_t *disputes, const json_t *machines);

/* Gives each of [{file, label?, sender?}] a `name` that no other has: its label, else its file's
 * name, with as much more of its origin as that takes. */
void name_machines(json_t *machines);
