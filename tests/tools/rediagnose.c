/* Runs the rules again on each report on standard input, and prints each new report on one line.
 * An input needs only `request` and `facts`. */
#include <ctype.h>
#include <stdio.h>

#include "diagnose/diagnose.h"

static bool has_more_input(void)
{
    int next = getchar();
    while (isspace(next))
        next = getchar();
    return ungetc(next, stdin) != EOF;
}

static int fail(const char *reason)
{
    fprintf(stderr, "rediagnose: %s\n", reason);
    return 1;
}

int main(void)
{
    while (has_more_input()) {
        json_error_t error;
        json_auto_t *saved = json_loadf(stdin, JSON_DISABLE_EOF_CHECK, &error);
        if (!has(saved, "facts"))
            return fail(saved ? "the input has no facts" : error.text);
        json_auto_t *report = diagnose(get(saved, "request"), get(saved, "facts"));
        /* Flushed, so that the count of lines tells which input a crash belongs to. */
        if (json_dumpf(report, stdout, JSON_COMPACT) != 0 || puts("") == EOF || fflush(stdout) != 0)
            return fail("the report cannot be written");
    }
    return 0;
}
