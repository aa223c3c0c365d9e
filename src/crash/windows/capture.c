#include "crash/capture.h"

/* The parent sees everything from outside (worker_debugger.h). */
void capture_begin(void)
{
}
