/* A library whose first load never ends. It leaves its process's number in the link that WAIT_AS
 * names. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

__attribute__((constructor)) static void wait_once(void)
{
    char number[16];
    snprintf(number, sizeof number, "%d", getpid());
    const char *link = getenv("WAIT_AS");
    if (link && symlink(number, link) == 0)
        for (;;)
            pause();
}
