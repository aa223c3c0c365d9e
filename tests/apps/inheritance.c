/* Prints what a process inherits, and what it can see of its signal handlers. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>

int main(int count, char **arguments)
{
    char open_descriptors[65] = "";
    for (int descriptor = 0; descriptor < 64; descriptor++)
        open_descriptors[descriptor] = fcntl(descriptor, F_GETFD) < 0 ? '-' : 'o';
    FILE *out = count > 1 ? fopen(arguments[1], "w") : stdout;
    fprintf(out, "%s\n", open_descriptors);
    sigset_t mask;
    sigprocmask(SIG_BLOCK, NULL, &mask);
    for (int number = 1; number < 32; number++) {
        struct sigaction action;
        sigaction(number, NULL, &action);
        fprintf(out, "%d %s%s\n", number,
                action.sa_handler == SIG_IGN   ? "ignored"
                : action.sa_handler == SIG_DFL ? "default"
                                               : "handled",
                sigismember(&mask, number) ? " blocked" : "");
    }
    return fclose(out);
}
