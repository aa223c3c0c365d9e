/* The threads of a process, as /proc shows them. */
#pragma once

#include "base/json.h"

/* [{id, name, state, waiting_in?, main?}], the main thread first. */
json_t *tasks_describe(int pid);
