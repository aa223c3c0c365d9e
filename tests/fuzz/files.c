/* These functions take the place of those in src/os, by coming first in the link. */
#include "files.h"

#include <elfutils/libdwfl.h>
#include <errno.h>

#include "os/command.h"
#include "os/file_storage.h"
#include "os/files.h"
#include "os/identity.h"
#include "os/input.h"

#define MARK "\n==> "
#define MOST_FILES 32
#define HOLE_BYTES 8

static struct file {
    char *path;
    struct span contents;
} files[MOST_FILES];
static size_t file_count;

void files_load(struct span input)
{
    while (file_count)
        free(files[--file_count].path);
    if (!span_starts_with(input, &MARK[1])) {
        files[file_count++] = (struct file){must_copy("/app/input"), input};
        return;
    }
    for (struct span rest = span_from(input, strlen(&MARK[1])); file_count < MOST_FILES;) {
        const char *end = rest.bytes ? memchr(rest.bytes, '\n', rest.length) : NULL;
        if (!end)
            return;
        char *path = must_copy_bytes(rest.bytes, (size_t)(end - rest.bytes));
        rest = span_from(rest, (size_t)(end - rest.bytes) + 1);
        const char *next = find_in_bytes(rest.bytes, rest.length, MARK);
        size_t length = next ? (size_t)(next - rest.bytes) : rest.length;
        files[file_count++] = (struct file){path, {rest.bytes, length}};
        rest = span_from(rest, length + strlen(MARK));
    }
}

const char *files_path(size_t index)
{
    return index < file_count ? files[index].path : NULL;
}

static const struct file *file_at(const char *path)
{
    for (size_t i = 0; i < file_count; i++)
        if (same(files[i].path, path))
            return &files[i];
    errno = ENOENT;
    return NULL;
}

struct strings os_list_folder(const char *path)
{
    struct strings names = {0};
    size_t length = strlen(path) - ends_with(path, "/");
    for (size_t i = 0; i < file_count; i++) {
        if (strncmp(files[i].path, path, length) != 0 || files[i].path[length] != '/')
            continue;
        const char *rest = files[i].path + length + 1;
        AUTO_FREE char *name = must_copy_bytes(rest, strcspn(rest, "/"));
        if (*name)
            strings_add_unique(&names, name);
    }
    strings_sort(&names);
    return names;
}

bool os_is_folder(const char *path)
{
    AUTO_STRINGS struct strings names = os_list_folder(path);
    return names.count;
}

bool os_is_regular_file(const char *path)
{
    return file_at(path);
}

bool os_exists(const char *path)
{
    return file_at(path) || os_is_folder(path);
}

bool os_is_readable(const char *path)
{
    return os_exists(path);
}

bool os_is_executable(const char *path)
{
    return file_at(path);
}

bool os_changes_identity(const char *path)
{
    return contains(path, "setuid");
}

char *os_real_path(const char *path)
{
    return os_exists(path) ? must_copy(path) : NULL;
}

char *os_tidy_path(const char *path)
{
    return must_copy(path);
}

char *os_host_path(const char *path)
{
    (void)path;
    errno = ENOENT;
    return NULL;
}

char *os_link_target(const char *path)
{
    return os_host_path(path);
}

struct file_identity os_file_identity(const char *path)
{
    const struct file *file = file_at(path);
    return (struct file_identity){.number = file ? (uint64_t)(file - files) + 1 : 0};
}

char *os_read_file(const char *path, size_t limit, size_t *length_ret)
{
    const struct file *file = file_at(path);
    if (!file)
        return NULL;
    size_t length = file->contents.length < limit ? file->contents.length : limit;
    if (length_ret)
        *length_ret = length;
    return must_copy_bytes(file->contents.bytes, length);
}

/* ASan sees a read past the end of a block, but not past that of a mapping. */
struct mapped_file os_map_file(const char *path)
{
    const struct file *file = file_at(path);
    size_t length = file ? file->contents.length : 0;
    return (struct mapped_file){
        length ? memcpy(must_alloc(length, 1), file->contents.bytes, length) : NULL, length};
}

void os_unmap_file(struct mapped_file *file)
{
    free(file->bytes);
    *file = (struct mapped_file){0};
}

static size_t length_before_hole(struct span contents)
{
    return contents.length < HOLE_BYTES ? contents.length : contents.length - HOLE_BYTES;
}

bool os_open_large_file(const char *path, struct large_file *file_ret)
{
    const struct file *file = file_at(path);
    if (!file)
        return false;
    size_t length = length_before_hole(file->contents);
    uint64_t hole = span_number(file->contents, length, HOLE_BYTES) % (INT64_MAX - length);
    *file_ret = (struct large_file){file - files, length + hole};
    return true;
}

size_t os_read_large_file(const struct large_file *file, uint64_t offset, void *bytes,
                          size_t length)
{
    struct span contents = files[file->handle].contents;
    contents.length = length_before_hole(contents);
    struct span stored = span_from(contents, offset);
    uint64_t left = offset < file->size ? file->size - offset : 0;
    length = length < left ? length : left;
    memset(bytes, 0, length);
    if (stored.length)
        memcpy(bytes, stored.bytes, stored.length < length ? stored.length : length);
    return length;
}

/* These handles are no descriptors. */
struct extent os_next_hole(const struct large_file *file, uint64_t offset)
{
    uint64_t start = length_before_hole(files[file->handle].contents);
    return (struct extent){offset > start ? offset : start, file->size};
}

bool os_is_uncached(const struct large_file *file, uint64_t offset)
{
    (void)file, (void)offset;
    return false;
}

void os_close_large_file(struct large_file *file)
{
    file->handle = -1;
}

struct os_input {
    struct span rest;
};

struct os_input *os_input_open(const char *path)
{
    const struct file *file = file_at(path);
    struct os_input *input = file ? must_alloc(1, sizeof *input) : NULL;
    if (input)
        input->rest = file->contents;
    return input;
}

bool os_input_read(struct os_input *input, void *bytes, size_t size, size_t *length_ret)
{
    *length_ret = size < input->rest.length ? size : input->rest.length;
    memcpy(bytes, input->rest.bytes, *length_ret);
    input->rest = span_from(input->rest, *length_ret);
    return true;
}

void os_input_close(struct os_input *input)
{
    free(input);
}

bool os_run_command(const struct command *command, struct child_end *end_ret)
{
    (void)command, (void)end_ret;
    errno = ENOENT;
    return false;
}

struct identity os_identity(void)
{
    return (struct identity){.user = must_copy("alice"),
                             .host = must_copy("gpu-box7"),
                             .homes = strings_split("/home/alice", ":"),
                             .users = strings_split("alice", ":"),
                             .people = strings_split("Alice Example", ":"),
                             .hosts = strings_split("gpu-box7:gpu-box7.example.org", ":")};
}

/* libdw would open the module that a frame names. */
Dwfl_Module *dwfl_report_elf(Dwfl *dwfl, const char *name, const char *file_name, int fd,
                             GElf_Addr base, bool add_p_vaddr)
{
    (void)dwfl, (void)name, (void)file_name, (void)fd, (void)base, (void)add_p_vaddr;
    return NULL;
}
