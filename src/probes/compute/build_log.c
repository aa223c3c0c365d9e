#include "probes/compute/build_log.h"

#include <string.h>

#include "worker/reply.h"

#define LONGEST_READ ((size_t)16 << 20)
#define LONGEST_KEPT 16384

char *build_log_new(size_t *size)
{
    if (*size > LONGEST_READ)
        *size = 0;
    return must_alloc(*size + 1, 1);
}

void build_log_report(char *log, json_t *failure)
{
    if (strlen(trim(log)) > LONGEST_KEPT)
        log[LONGEST_KEPT] = '\0';
    if (failure)
        set_string(failure, "message", log);
    else if (*log)
        reply_append("build_logs", new_string(log));
    free(log);
}
