/* Opening reports that were saved earlier, elsewhere, or by another release. */
#pragma once

#include "base/json.h"
#include "formats/json_objects.h"

/* All of it is borrowed. The sentences have the file as their subject: "is empty". */
struct saved_report {
    const char *sender;  /* "task 3" under `srun --label`, a host under pdsh, or "" */
    const char *label;   /* even of a report that was cut short; or null */
    json_t *report;      /* null if there is none to show */
    const char *problem; /* why there is none, or why its verdict was set to "unknown"; or null */
    const char *caveat;  /* something to know about a report that opened; or null */
};

/* Calls `take` for each report in the file, whole or not, and at least once. "-" is standard input.
 * `unwanted` may be null. */
void saved_reports_read(const char *path, const struct unwanted_member *unwanted,
                        void (*take)(void *context, const struct saved_report *), void *context);

/* The path, or "standard input". */
const char *saved_file_title(const char *path);
