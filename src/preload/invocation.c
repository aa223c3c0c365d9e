/* How the process was started. A wrapper script may have chosen all of it, and the diagnosis must
 * see what the program saw. */
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "preload/preload.h"
#include "run/invocation.h"

/* These leave room in an entry for the libraries. */
#define MOST_BYTES ((size_t)32 * 1024)
#define LONGEST_ARGUMENT 1024

static char **arguments;

void invocation_begin(char **given)
{
    arguments = given;
}

static void send_arguments(struct record *record)
{
    size_t bytes = 0;
    for (char **argument = arguments; argument && *argument && bytes < MOST_BYTES; argument++) {
        char start[LONGEST_ARGUMENT];
        copy_cut(start, sizeof start, *argument);
        record_begin(record, "argument");
        record_string(record, "value", start);
        bytes += record->length;
        record_send(record);
    }
}

static void send_variables(struct record *record)
{
    for (char **entry = environ; entry && *entry; entry++) {
        char name[64];
        copy_cut(name, sizeof name, *entry);
        char *equals = strchr(name, '=');
        if (!equals || strlen(*entry) > sizeof record->bytes * 3 / 4)
            continue;
        *equals = '\0';
        if (!variable_is_of_invocation(name))
            continue;
        record_begin(record, "variable");
        record_string(record, "name", name);
        record_string(record, "value", *entry + strlen(name) + 1);
        record_send(record);
    }
}

void invocation_send(struct record *scratch)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur < LONG_MAX) {
        record_begin(scratch, "address-limit");
        record_integer(scratch, "bytes", (long)limit.rlim_cur);
        record_send(scratch);
    }
    send_variables(scratch);
    send_arguments(scratch);
}
