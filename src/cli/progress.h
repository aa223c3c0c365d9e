/* One line on standard error that says what is going on, on a terminal only. */
#pragma once

/* Does nothing for the first moments of a run, so that a fast one does not flicker. */
void progress_show(const char *activity);

void progress_clear(void);

/* From now on nothing is shown. */
void progress_hide(void);
