/* Aborts as a statically linked ggml does: the message is built on the stack, printed and left. */
#include <stdio.h>
#include <stdlib.h>

static __attribute__((noinline)) void give_up(const char *file, int line, const char *text)
{
    char message[2048];
    snprintf(message, sizeof message, "%s:%d: %s", file, line, text);
    fprintf(stderr, "%s\n", message);
    abort();
}

int main(int count, char **arguments)
{
    give_up("/src/ggml.c", 12, arguments[count - 1]);
}
