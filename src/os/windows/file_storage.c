/* Windows' cache manager notices the order of reads by itself, and takes no other advice. Its holes
 * are found by reading them, as other zeros are. */
#include "os/file_storage.h"

struct extent os_next_hole(const struct large_file *file, uint64_t offset)
{
    (void)offset;
    return (struct extent){file->size, file->size};
}

void os_expect_reads(const struct large_file *file, bool in_order)
{
    (void)file, (void)in_order;
}

void os_prefetch(const struct large_file *file, struct extent extent)
{
    (void)file, (void)extent;
}

bool os_is_uncached(const struct large_file *file, uint64_t offset)
{
    (void)file, (void)offset;
    return false;
}

void os_uncache(const struct large_file *file, struct extent extent)
{
    (void)file, (void)extent;
}
