#include "os/file_storage.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/uio.h>
#include <unistd.h>

struct extent os_next_hole(const struct large_file *file, uint64_t offset)
{
    off_t start = lseek((int)file->handle, (off_t)offset, SEEK_HOLE);
    if (start < 0 || (uint64_t)start >= file->size)
        return (struct extent){file->size, file->size};
    off_t end = lseek((int)file->handle, start, SEEK_DATA);
    if (end > start)
        return (struct extent){(uint64_t)start, (uint64_t)end};
    return (struct extent){end < 0 && errno == ENXIO ? (uint64_t)start : file->size, file->size};
}

/* A length of 0 stands for the rest of the file. */
static void advise(const struct large_file *file, struct extent extent, int advice)
{
    posix_fadvise((int)file->handle, (off_t)extent.start, (off_t)(extent.end - extent.start),
                  advice);
}

void os_expect_reads(const struct large_file *file, bool in_order)
{
    advise(file, (struct extent){0}, in_order ? POSIX_FADV_SEQUENTIAL : POSIX_FADV_RANDOM);
}

void os_prefetch(const struct large_file *file, struct extent extent)
{
    advise(file, extent, POSIX_FADV_WILLNEED);
}

/* mincore() calls every page cached unless the caller may write to the file. */
bool os_is_uncached(const struct large_file *file, uint64_t offset)
{
    char byte = 0;
    const struct iovec buffer = {&byte, 1};
    return preadv2((int)file->handle, &buffer, 1, (off_t)offset, RWF_NOWAIT) < 0 && errno == EAGAIN;
}

void os_uncache(const struct large_file *file, struct extent extent)
{
    advise(file, extent, POSIX_FADV_DONTNEED);
}
