/* Which machine has which value. Reports are added one at a time, and none is kept. */
#pragma once

#include "compare/aspects.h"

struct census;

struct census *census_new(void);
void census_free(struct census **census);
#define AUTO_CENSUS __attribute__((cleanup(census_free)))

/* Whether all that a profile (compare/profile.h) says has been said by an earlier one, so that
 * adding it puts no new text into the census. */
bool census_knows(const struct census *census, const json_t *profile);

/* `machine` is greater than any before it. `was_plain` says that the report was saved unredacted.
 */
void census_add(struct census *census, size_t machine, const json_t *profile, bool was_plain);

/* The items on which machines disagree, in the order of the table of aspects:
 *
 *     [{aspect, subject, about, camps: [{value?, about?, machines: [number]}]}]
 *
 * The largest camp is first, and one without a value lacks the thing. If such a camp is a
 * majority, and the aspect is no option, it has its `size` in place of `machines`. */
json_t *census_disputes(struct census *census);

size_t camp_size(const json_t *camp);

const struct aspect *aspect_of(const json_t *dispute);

/* Sorts objects by their integer `rank`, highest first and otherwise as they stand, and drops that
 * member. */
void sort_by_rank(json_t *array);
