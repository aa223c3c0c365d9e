/* The names in folders that are searched again and again. Each is read once in a process. */
#pragma once

#include <stdbool.h>

/* False only if the folder had no such entry, in any letter case, when it was first asked about. */
bool folder_may_hold(const char *folder, const char *name);
