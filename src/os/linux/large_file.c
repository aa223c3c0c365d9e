#include "os/large_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/files.h"

bool os_open_large_file(const char *path, struct large_file *file_ret)
{
    if (!os_exists(path))
        return false;
    if (!os_is_regular_file(path)) {
        errno = os_is_folder(path) ? EISDIR : EINVAL;
        return false;
    }
    AUTO_FREE char *host_path = os_host_path(path);
    int handle = host_path ? open(host_path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
    if (handle < 0)
        return false;
    struct stat status;
    *file_ret = (struct large_file){handle, fstat(handle, &status) ? 0 : (uint64_t)status.st_size};
    return true;
}

size_t os_read_large_file(const struct large_file *file, uint64_t offset, void *bytes,
                          size_t length)
{
    ssize_t got = TEMP_FAILURE_RETRY(pread((int)file->handle, bytes, length, (off_t)offset));
    return got < 0 ? 0 : (size_t)got;
}

void os_close_large_file(struct large_file *file)
{
    close((int)file->handle);
}
