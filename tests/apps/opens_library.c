/* Opens each argument with dlopen(), and prints the reason if that fails. */
#include <dlfcn.h>
#include <stdio.h>

int main(int count, char **arguments)
{
    int failures = 0;
    for (int i = 1; i < count; i++)
        if (!dlopen(arguments[i], RTLD_NOW))
            failures += puts(dlerror()) >= 0;
    return failures;
}
