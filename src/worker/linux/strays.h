/* Finding processes, above all those that drivers start and leave behind. */
#pragma once

#include "base/text.h"

/* The ids of all processes. */
struct strings list_processes(void);

/* Gives a child of fork() another name, so that what pkill aims at doctor misses it. */
void process_rename(const char *name);

/* Makes this process the parent of its orphaned descendants, so that children_end_strays() finds
 * them. */
void strays_begin_adopting(void);

/* NAME=VALUE, by which the janitor knows the descendants of this process's workers. */
const char *janitor_mark(void);
