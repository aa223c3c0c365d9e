/* A worker's job ends with doctor, however doctor ends, so there is no janitor. The folder stays.
 */
#include "worker/janitor.h"
#include "worker/child.h"

void janitor_begin(const char *folder)
{
    (void)folder;
}

bool janitor_end(void)
{
    return false;
}

/* Nothing can leave a worker's job, which has ended with its worker. */
void children_end_strays(void)
{
}
