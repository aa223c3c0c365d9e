#include "os/output.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#define MOST_LINKS 40
#define ACCESS_LIST "system.posix_acl_access"

static bool fails_with(int cause)
{
    errno = cause;
    return false;
}

/* Where a path leads. Replacing a link's target keeps the link. */
struct destination {
    char *path;
    bool exists;
    struct stat status;
    int open_flags; /* which refuse a link that has appeared since */
};

static void destination_release(struct destination *destination)
{
    free(destination->path);
}
#define AUTO_DESTINATION __attribute__((cleanup(destination_release)))

/* In a folder such as /tmp, anybody can lay a link in wait. This is the kernel's rule under
 * fs.protected_symlinks, which may be off, and which reading a link gets around. */
static bool may_follow(const struct stat *link, const char *folder)
{
    struct stat parent;
    if (stat(folder, &parent) != 0)
        return false;
    bool is_shared = parent.st_mode & S_ISVTX && parent.st_mode & S_IWOTH;
    return !is_shared || link->st_uid == geteuid() || link->st_uid == parent.st_uid ||
           fails_with(EACCES);
}

/* The path without links, whose end need not exist; or null with errno. */
static char *follow_links(const char *path, int *links_left)
{
    if (!*path || same(path, ".") || same(path, "/"))
        return must_copy(path);
    AUTO_FREE char *named_folder = folder_of(path);
    AUTO_FREE char *folder = follow_links(named_folder, links_left);
    if (!folder)
        return NULL;
    AUTO_FREE char *whole = format("%s/%s", same(folder, "/") ? "" : folder, base_name(path));
    struct stat status;
    if (lstat(whole, &status) != 0 || !S_ISLNK(status.st_mode))
        return must_copy(whole);
    if (--*links_left < 0) {
        errno = ELOOP;
        return NULL;
    }
    AUTO_FREE char *target = must_alloc(PATH_MAX + 1, 1);
    if (!may_follow(&status, folder) || readlink(whole, target, PATH_MAX) < 0)
        return NULL;
    AUTO_FREE char *next = *target == '/' ? must_copy(target) : format("%s/%s", folder, target);
    /* A link such as /proc/1/fd/1 leads to a pipe or a socket, which has no path. */
    if (starts_with(whole, "/proc/") && lstat(next, &status) != 0)
        return must_copy(whole);
    return follow_links(next, links_left);
}

static bool find_destination(const char *path, struct destination *found_ret)
{
    if (strlen(path) >= PATH_MAX)
        return fails_with(ENAMETOOLONG);
    found_ret->path = follow_links(path, &(int){MOST_LINKS});
    if (!found_ret->path)
        return false;
    bool is_kernels = starts_with(found_ret->path, "/proc/");
    found_ret->open_flags = O_WRONLY | O_CLOEXEC | (is_kernels ? 0 : O_NOFOLLOW);
    found_ret->exists = (is_kernels ? stat : lstat)(found_ret->path, &found_ret->status) == 0;
    return found_ret->exists || errno == ENOENT;
}

/* The name has no extension, so that a collector of *.prom files passes over it. */
static int open_draft(const char *destination, char **draft_ret)
{
    AUTO_FREE char *folder = folder_of(destination);
    *draft_ret = format("%s/.doctor-XXXXXX", folder);
    return mkostemp(*draft_ret, O_CLOEXEC);
}

/* Renaming fails over a file that is mounted by itself, and over another user's in a folder such as
 * /tmp. */
static bool can_rename_over(const char *destination, const struct stat *status)
{
#ifdef STATX_ATTR_MOUNT_ROOT
    struct statx more;
    if (statx(AT_FDCWD, destination, 0, 0, &more) == 0 &&
        more.stx_attributes & STATX_ATTR_MOUNT_ROOT)
        return fails_with(EBUSY);
#endif
    AUTO_FREE char *folder = folder_of(destination);
    struct stat parent;
    uid_t user = geteuid();
    if (user && stat(folder, &parent) == 0 && parent.st_mode & S_ISVTX && parent.st_uid != user &&
        status->st_uid != user)
        return fails_with(EPERM);
    return true;
}

bool os_can_replace_file(const char *path)
{
    AUTO_DESTINATION struct destination to = {0};
    if (!find_destination(path, &to))
        return false;
    if (to.exists) {
        if (S_ISDIR(to.status.st_mode))
            return fails_with(EISDIR);
        if (access(to.path, W_OK) != 0)
            return false;
        if (!S_ISREG(to.status.st_mode))
            return true;
        if (!can_rename_over(to.path, &to.status))
            return false;
    }
    /* Permissions say too little: root passes them in /proc and /sys too. */
    AUTO_FREE char *draft = NULL;
    int file = open_draft(to.path, &draft);
    if (file < 0)
        return false;
    close(file);
    return unlink(draft) == 0;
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

/* Gives a draft the owner, the group and the permissions of the file that it is to replace. */
static bool take_after(int draft, const struct destination *old)
{
    struct stat status;
    bool is_alike = fstat(draft, &status) == 0 && status.st_uid == old->status.st_uid &&
                    status.st_gid == old->status.st_gid;
    fchmod(draft, old->status.st_mode & 0777);
    AUTO_FREE char *list = must_alloc(XATTR_SIZE_MAX, 1);
    ssize_t size = lgetxattr(old->path, ACCESS_LIST, list, XATTR_SIZE_MAX);
    if (size > 0)
        fsetxattr(draft, ACCESS_LIST, list, (size_t)size, 0);
    return is_alike || fchown(draft, old->status.st_uid, old->status.st_gid) == 0;
}

/* Room is taken first, so that a full disk leaves the old contents. */
static bool overwrite(const struct destination *to, const char *bytes, size_t length)
{
    int file = open(to->path, to->open_flags);
    if (file < 0)
        return false;
    bool has_room = !length || fallocate(file, FALLOC_FL_KEEP_SIZE, 0, (off_t)length) == 0 ||
                    errno == EOPNOTSUPP;
    if (has_room && ftruncate(file, (off_t)length) == 0)
        return write_and_close(file, bytes, length);
    int cause = errno;
    close(file);
    return fails_with(cause);
}

bool os_replace_file(const char *path, const char *bytes, size_t length)
{
    AUTO_DESTINATION struct destination to = {0};
    if (!find_destination(path, &to))
        return false;
    if (to.exists && !S_ISREG(to.status.st_mode))
        return write_and_close(open(to.path, to.open_flags), bytes, length);

    AUTO_FREE char *draft = NULL;
    int file = open_draft(to.path, &draft);
    if (file < 0)
        return false;
    if (!to.exists) {
        fchmod(file, default_mode());
    } else if (!take_after(file, &to)) {
        /* Only root can give a file away. */
        close(file);
        unlink(draft);
        return overwrite(&to, bytes, length);
    }
    if (write_and_close(file, bytes, length) && rename(draft, to.path) == 0)
        return true;
    int cause = errno;
    unlink(draft);
    return fails_with(cause);
}

bool os_append_to_file(const char *path, const char *bytes, size_t length, size_t largest)
{
    AUTO_DESTINATION struct destination to = {0};
    if (!find_destination(path, &to))
        return false;
    off_t before = to.exists ? to.status.st_size : 0;
    if ((size_t)before + length > largest)
        return fails_with(EFBIG);
    int file = open(to.path, to.open_flags | O_APPEND | O_CREAT, 0666);
    if (file < 0)
        return false;
    if (write_and_close(file, bytes, length))
        return true;
    int cause = errno;
    bool restored = (to.exists ? truncate(to.path, before) : unlink(to.path)) == 0;
    (void)restored; /* the first failure is the one to report */
    return fails_with(cause);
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
