/* Reading the program's standard error from outside: a console or a file is read back at the end,
 * and a pipe is relayed. */
#pragma once

#include "os/windows/win32.h"
#include "run/printed.h"

/* Call before the program starts. Sets the handles that it is to get. */
void output_begin(STARTUPINFOW *startup_ret);

/* Call once it has them. */
void output_let_go(void);

/* Call after its end. What it left running can still write. */
const struct printed *output_end(void);
