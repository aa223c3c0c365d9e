/* Processes that drivers start and leave behind. */
#pragma once

/* Makes this process the parent of its orphaned descendants, so that os_end_strays() finds them. */
void strays_begin_adopting(void);
