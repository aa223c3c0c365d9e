#include "os/output.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* Replacing a link's target keeps the link. */
static char *destination_of(const char *path)
{
    char *real = realpath(path, NULL);
    return real ? real : must_copy(path);
}

bool os_can_replace_file(const char *path)
{
    AUTO_FREE char *destination = destination_of(path);
    struct stat status;
    if (stat(destination, &status) == 0) {
        if (S_ISDIR(status.st_mode)) {
            errno = EISDIR;
            return false;
        }
        if (access(destination, W_OK) != 0)
            return false;
        if (!S_ISREG(status.st_mode))
            return true;
    }
    AUTO_FREE char *folder = folder_of(destination);
    return access(folder, W_OK | X_OK) == 0;
}

static bool write_and_close(int file, const char *bytes, size_t length)
{
    if (file < 0)
        return false;
    while (length) {
        ssize_t written = TEMP_FAILURE_RETRY(write(file, bytes, length));
        if (written < 0)
            break;
        bytes += written;
        length -= (size_t)written;
    }
    bool complete = !length && (fsync(file) == 0 || errno == EINVAL);
    int cause = errno;
    bool closed = close(file) == 0;
    if (!complete)
        errno = cause;
    return complete && closed;
}

static mode_t default_mode(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

bool os_replace_file(const char *path, const char *bytes, size_t length)
{
    AUTO_FREE char *destination = destination_of(path);
    struct stat status;
    bool exists = stat(destination, &status) == 0;
    if (exists && !S_ISREG(status.st_mode))
        return write_and_close(open(destination, O_WRONLY | O_CLOEXEC), bytes, length);

    AUTO_FREE char *folder = folder_of(destination);
    AUTO_FREE char *draft = format("%s/.doctor-XXXXXX", folder);
    int file = mkostemp(draft, O_CLOEXEC);
    if (file < 0)
        return false;
    fchmod(file, exists ? status.st_mode & 0777 : default_mode());
    if (write_and_close(file, bytes, length) && rename(draft, destination) == 0)
        return true;
    int cause = errno;
    unlink(draft);
    errno = cause;
    return false;
}

char *os_make_folder_in(const char *parent)
{
    AUTO_FREE char *path = format("%s/doctor-XXXXXX", parent);
    return mkdtemp(path) ? realpath(path, NULL) : NULL;
}

char *os_make_scratch_folder(void)
{
    const char *parents[] = {getenv("TMPDIR"), "/tmp", "/var/tmp", "/dev/shm"};
    for (size_t i = 0; i < COUNT_OF(parents); i++) {
        char *folder = parents[i] && *parents[i] ? os_make_folder_in(parents[i]) : NULL;
        if (folder)
            return folder;
    }
    return NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void os_remove_tree(const char *path)
{
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
