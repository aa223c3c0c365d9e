#include "os/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define MOST_LINKS 40
#define LARGEST_MAPPED_DATA ((size_t)64 << 20)

static char root[PATH_MAX];

bool os_set_root(const char *folder)
{
    char real[PATH_MAX];
    struct stat status;
    if (!realpath(folder, real) || stat(real, &status) != 0)
        return false;
    if (!S_ISDIR(status.st_mode)) {
        errno = ENOTDIR;
        return false;
    }
    memcpy(root, real, strlen(real) + 1);
    return true;
}

static char *read_link(const char *host_path)
{
    char target[PATH_MAX];
    ssize_t length = readlink(host_path, target, sizeof target);
    return length < 0 ? NULL : must_copy_bytes(target, (size_t)length);
}

static void drop_last_component(struct text *path)
{
    if (path->length) {
        path->length = (size_t)(strrchr(path->data, '/') - path->data);
        path->data[path->length] = '\0';
    }
}

/* realpath() would follow an absolute link out of the root. */
static char *resolve_under_root(const char *path)
{
    AUTO_TEXT struct text done = {0};
    AUTO_FREE char *pending = must_copy(path);
    int links = 0;
    for (const char *at = pending; *(at += strspn(at, "/"));) {
        AUTO_FREE char *name = must_copy_bytes(at, strcspn(at, "/"));
        at += strlen(name);
        if (same(name, ".."))
            drop_last_component(&done);
        if (same(name, "..") || same(name, "."))
            continue;
        text_addf(&done, "/%s", name);
        AUTO_FREE char *host_path = format("%s%s", root, done.data);
        AUTO_FREE char *target = read_link(host_path);
        if (!target && errno != EINVAL)
            return NULL;
        if (!target)
            continue;
        if (++links > MOST_LINKS) {
            errno = ELOOP;
            return NULL;
        }
        drop_last_component(&done);
        if (target[0] == '/')
            text_release(&done);
        char *rest = format("%s/%s", target, at);
        free(pending);
        at = pending = rest;
    }
    return must_copy(done.length ? done.data : "/");
}

char *os_real_path(const char *path)
{
    char *real = *root ? resolve_under_root(path) : realpath(path, NULL);
    if (!real)
        must_have_had_memory();
    return real;
}

char *os_host_path(const char *path)
{
    if (!*root)
        return must_copy(path);
    AUTO_FREE char *real = resolve_under_root(path);
    return real ? format("%s%s", root, real) : NULL;
}

char *os_link_target(const char *path)
{
    AUTO_FREE char *folder = folder_of(path);
    AUTO_FREE char *host_folder = os_host_path(folder);
    if (!host_folder)
        return NULL;
    AUTO_FREE char *host_path = format("%s/%s", host_folder, base_name(path));
    return read_link(host_path);
}

static bool status_of(const char *path, struct stat *status_ret)
{
    AUTO_FREE char *host_path = os_host_path(path);
    return host_path && stat(host_path, status_ret) == 0;
}

bool os_exists(const char *path)
{
    struct stat status;
    return status_of(path, &status);
}

bool os_is_folder(const char *path)
{
    struct stat status;
    return status_of(path, &status) && S_ISDIR(status.st_mode);
}

bool os_is_regular_file(const char *path)
{
    struct stat status;
    return status_of(path, &status) && S_ISREG(status.st_mode);
}

static bool permits(const char *path, int use)
{
    AUTO_FREE char *host_path = os_host_path(path);
    return host_path && access(host_path, use) == 0;
}

bool os_is_readable(const char *path)
{
    return permits(path, R_OK);
}

bool os_is_executable(const char *path)
{
    return os_is_regular_file(path) && permits(path, X_OK);
}

bool os_changes_identity(const char *path)
{
    struct stat status;
    return status_of(path, &status) && (((status.st_mode & S_ISUID) && status.st_uid != getuid()) ||
                                        ((status.st_mode & S_ISGID) && (status.st_mode & S_IXGRP) &&
                                         status.st_gid != getgid()));
}

struct file_identity os_file_identity(const char *path)
{
    struct stat status;
    return status_of(path, &status) ? (struct file_identity){status.st_dev, status.st_ino}
                                    : (struct file_identity){0};
}

struct file_identity os_standard_input_identity(void)
{
    struct stat status;
    return fstat(STDIN_FILENO, &status) == 0 ? (struct file_identity){status.st_dev, status.st_ino}
                                             : (struct file_identity){0};
}

char *os_tidy_path(const char *path)
{
    AUTO_FREE char *folder = folder_of(path);
    AUTO_FREE char *real = os_real_path(*folder ? folder : "/");
    if (real)
        return format("%s/%s", same(real, "/") ? "" : real, base_name(path));
    AUTO_FREE char *here = path[0] == '/' ? NULL : os_real_path(".");
    return here ? format("%s/%s", here, path) : must_copy(path);
}

char *os_find_program(const char *name)
{
    AUTO_STRINGS struct strings folders = strings_split(getenv("PATH"), ":");
    FOR_EACH_STRING (folder, folders) {
        AUTO_FREE char *path = format("%s/%s", folder, name);
        if (os_is_executable(path))
            return os_tidy_path(path);
    }
    return NULL;
}

struct strings os_list_folder(const char *path)
{
    struct strings names = {0};
    AUTO_FREE char *host_path = os_host_path(path);
    DIR *folder = host_path ? opendir(host_path) : NULL;
    if (!folder) {
        must_have_had_memory();
        return names;
    }
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (!same(entry->d_name, ".") && !same(entry->d_name, ".."))
            strings_add(&names, entry->d_name);
    closedir(folder);
    strings_sort(&names);
    return names;
}

/* The kind is checked first, because merely opening a device can have effects. */
static int open_regular(const char *path, struct stat *status_ret)
{
    AUTO_FREE char *host_path = os_host_path(path);
    if (!host_path || stat(host_path, status_ret) != 0)
        return -1;
    if (!S_ISREG(status_ret->st_mode)) {
        errno = S_ISDIR(status_ret->st_mode) ? EISDIR : EINVAL;
        return -1;
    }
    return open(host_path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
}

char *os_read_file(const char *path, size_t limit, size_t *length_ret)
{
    struct stat status;
    int file = open_regular(path, &status);
    if (file < 0)
        return NULL;
    AUTO_TEXT struct text contents = {0};
    ssize_t got = 0;
    while (contents.length < limit) {
        char chunk[16384];
        size_t room = limit - contents.length;
        got = TEMP_FAILURE_RETRY(read(file, chunk, room < sizeof chunk ? room : sizeof chunk));
        if (got <= 0)
            break;
        text_add_bytes(&contents, chunk, (size_t)got);
    }
    int cause = errno;
    close(file);
    errno = cause;
    if (length_ret)
        *length_ret = contents.length;
    return got < 0 ? NULL : text_take(&contents);
}

/* Such as a model among an app's files, which nothing here has a use for. */
static bool is_bulky_data(int file, size_t length)
{
    char start[5] = "";
    return length > LARGEST_MAPPED_DATA && pread(file, start, sizeof start - 1, 0) > 0 &&
           !same(start, "\177ELF") && !starts_with(start, "MZ");
}

struct mapped_file os_map_file(const char *path)
{
    struct stat status;
    int file = open_regular(path, &status);
    if (file < 0)
        return (struct mapped_file){0};
    size_t length = (size_t)status.st_size;
    void *bytes = mmap(NULL, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_NORESERVE, file, 0);
    if (bytes == MAP_FAILED && !is_bulky_data(file, length))
        must_have_had_memory();
    close(file);
    return bytes == MAP_FAILED ? (struct mapped_file){0} : (struct mapped_file){bytes, length};
}

void os_unmap_file(struct mapped_file *file)
{
    if (file->bytes)
        munmap(file->bytes, file->length);
    *file = (struct mapped_file){0};
}

bool os_open_large_file(const char *path, struct large_file *file_ret)
{
    struct stat status;
    int handle = open_regular(path, &status);
    if (handle >= 0)
        *file_ret = (struct large_file){handle, (uint64_t)status.st_size};
    return handle >= 0;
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
