#include "crash/capture.h"

/* The parent sees everything from outside (worker_debugger.h). */
void os_capture_begin(void)
{
}
