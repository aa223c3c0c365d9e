/* A worker's job ends with doctor, however doctor ends, so there is no janitor. The folder stays.
 */
#include "os/janitor.h"
#include "os/process.h"

void os_janitor_begin(const char *folder)
{
    (void)folder;
}

bool os_janitor_end(void)
{
    return false;
}

/* Nothing can leave a worker's job, which has ended with its worker. */
void os_end_strays(void)
{
}
