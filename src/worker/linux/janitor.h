#pragma once

/* NAME=VALUE, by which the janitor knows the descendants of this process's workers. */
const char *janitor_mark(void);
