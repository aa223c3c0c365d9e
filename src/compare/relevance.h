/* How likely a change is to be the cause of findings. */
#pragma once

#include "compare/census.h"

/* `findings` has the `about` of each. The ids of those that the change has to do with are added to
 * the array `bears_on` of `change`. Higher is likelier. */
long long relevance_of(const json_t *dispute, const json_t *findings, json_t *change);

/* Errors before warnings before notes, and causes before their consequences. */
long long gravity_of(const json_t *finding);
