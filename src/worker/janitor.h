/* Cleaning up after a doctor that is killed outright. */
#pragma once

#include <stdbool.h>

/* From now on, the death of this process ends all that its children have started, and removes
 * `folder`, which may be null. Where no process can be had for that, nothing happens. */
void janitor_begin(const char *folder);

/* Undoes that. Returns whether a process has ended, which leaves room for another. */
bool janitor_end(void);
