/* Prints its second argument to standard error, between two lines on standard output, and exits
 * with 1. The first argument names the way. */
#include <stdio.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

int main(int count, char **arguments)
{
    if (count < 3)
        return 2;
    const char *way = arguments[1];
    char *text = arguments[2];
    setvbuf(stdout, NULL, _IONBF, 0);
    printf("before, on %s terminal\n", isatty(STDERR_FILENO) ? "a" : "no");
    if (!strcmp(way, "fprintf"))
        fprintf(stderr, "%s\n", text);
    for (const char *at = text; !strcmp(way, "putc") && *at; at++)
        putc(*at, stderr);
    if (!strcmp(way, "writev") &&
        writev(STDERR_FILENO, (struct iovec[]){{text, 3}, {text + 3, strlen(text + 3)}}, 2) < 0)
        return 2;
    while (!strcmp(way, "for-ever"))
        fputs(text, stderr);
    puts("after");
    return 1;
}
