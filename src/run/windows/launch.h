/* Starting the user's program as cmd would have. */
#pragma once

#include "os/windows/win32.h"

/* Starts it with all that doctor inherited, and with this thread as its debugger and that of its
 * descendants. False with errno. The caller frees the path of the file that was meant. */
bool launch_debugged(char *const *command, STARTUPINFOW *startup, PROCESS_INFORMATION *started_ret,
                     char **path_ret);
