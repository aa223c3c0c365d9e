/* How a large file (os/files.h) lies on the disk and in the page cache. Nothing here changes what a
 * read returns, so a system that cannot do one of these things does nothing. */
#pragma once

#include "os/files.h"

/* The bytes from `start` up to, but without, `end`. */
struct extent {
    uint64_t start, end;
};

/* The first stretch from `offset` on for which the disk holds nothing, and which reads as zeros. If
 * there is none, it starts and ends at the end of the file. */
struct extent os_next_hole(const struct large_file *file, uint64_t offset);

/* Says whether the reads will follow one another, so that reading ahead pays. */
void os_expect_reads(const struct large_file *file, bool in_order);

/* Has the disk start on these bytes, and does not wait. */
void os_prefetch(const struct large_file *file, struct extent extent);

/* Whether this byte is known to be absent from the page cache. Asking may fetch it. */
bool os_is_uncached(const struct large_file *file, uint64_t offset);

void os_uncache(const struct large_file *file, struct extent extent);
