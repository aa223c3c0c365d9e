/* Runs the rules again on each report on standard input, and prints each new report on one line.
 * An input needs only `request` and `facts`. Fails if the rules change either.
 *
 *   rediagnose          the rules in their usual order
 *   rediagnose SEED     the rules of each phase in an order that this number chooses
 *   rediagnose --ids    prints the id of every kind of finding instead */
#include <ctype.h>
#include <stdio.h>

#include "diagnose/diagnose.h"
#include "knowledge/kinds.h"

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

/* Without `seed`, the order is the usual one. */
static int diagnose_next(const uint64_t *seed)
{
    json_error_t error;
    json_auto_t *saved = json_loadf(stdin, JSON_DISABLE_EOF_CHECK, &error);
    if (!has(saved, "facts"))
        return fail(saved ? "the input has no facts" : error.text);
    json_auto_t *before = json_deep_copy(saved);
    json_t *request = get(saved, "request"), *facts = get(saved, "facts");
    json_auto_t *report =
        seed ? diagnose_shuffled(request, facts, *seed) : diagnose(request, facts);
    if (!json_equal(saved, before))
        return fail("the rules changed the request or the facts");
    /* Flushed, so that the count of lines tells which input a crash belongs to. */
    if (json_dumpf(report, stdout, JSON_COMPACT) != 0 || puts("") == EOF || fflush(stdout) != 0)
        return fail("the report cannot be written");
    return 0;
}

int main(int count, char **arguments)
{
    if (count == 2 && same(arguments[1], "--ids")) {
        AUTO_FREE char *ids = kind_ids();
        return puts(ids) == EOF;
    }
    uint64_t seed = 0;
    if (count > 2 || (count == 2 && !parse_count(arguments[1], UINT32_MAX, &seed)))
        return fail("it takes a seed, --ids or nothing");
    while (has_more_input())
        if (diagnose_next(count == 2 ? &seed : NULL) != 0)
            return 1;
    return 0;
}
