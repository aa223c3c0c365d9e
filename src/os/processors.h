/* How many threads are worth starting. */
#pragma once

#include <stddef.h>

/* The machine's physical cores, which is how many threads llama.cpp starts; 0 if unknown. */
size_t os_core_count(void);

/* The processors that this process may keep busy, by its affinity and its control groups' quotas;
 * at least 1. */
size_t os_processor_allowance(void);
