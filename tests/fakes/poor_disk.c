/* Preloaded, it makes each read at a place take DISK_DELAY microseconds, and fails those that
 * include the byte DISK_BAD_BYTE. */
#include <errno.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static long setting(const char *name)
{
    const char *value = getenv(name);
    return value ? strtol(value, NULL, 10) : 0;
}

ssize_t pread(int fd, void *buf, size_t nbytes, off_t offset)
{
    long bad = setting("DISK_BAD_BYTE");
    usleep((useconds_t)setting("DISK_DELAY"));
    if (bad && bad == offset) {
        errno = EIO;
        return -1;
    }
    size_t before_bad = (size_t)(bad - offset);
    return syscall(SYS_pread64, fd, buf, bad > offset && before_bad < nbytes ? before_bad : nbytes,
                   offset);
}
