/* A library that, as it loads, writes its environment to the file that TELL_TO names. */
#include <stdio.h>
#include <stdlib.h>

extern char **environ;

__attribute__((constructor)) static void tell(void)
{
    FILE *file = getenv("TELL_TO") ? fopen(getenv("TELL_TO"), "a") : NULL;
    if (!file)
        return;
    setvbuf(file, NULL, _IOLBF, 0);
    for (char **entry = environ; *entry; entry++)
        fprintf(file, "%s\n", *entry);
    fclose(file);
}
