/* Makes a worker describe its own death on its channel (crash/crash.h), without ptrace. */
#pragma once

/* Call once, on the main thread, before any driver is loaded. */
void capture_begin(void);
