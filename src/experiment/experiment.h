/* Trying fixes: the same probes again, in changed environments. */
#pragma once

#include "worker/pool.h"

/* Returns the experiments that `report` calls for, with their outcomes (experiment/bench.h), as an
 * array that the caller owns. With nothing to try, it starts no process. `lasting` marks a change
 * that would also work after doctor has ended. */
json_t *experiments_run(const json_t *report, const struct pool_settings *settings);
