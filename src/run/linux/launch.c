/* Whether the preloaded library can enter a program. This also runs inside that library, between
 * vfork() and exec, so it uses neither the heap nor libelf. */
#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "run/linux/journal.h"

#define MOST_INTERPRETERS 4

extern const ElfW(Ehdr) __ehdr_start __attribute__((visibility("hidden")));

struct journal_launch *launch_of(struct journal *journal, int pid)
{
    return pid == journal->main_pid ? &journal->main_launch
                                    : &journal->launches[pid % JOURNAL_LAUNCHES];
}

bool obstacle_forbids_preloading(enum obstacle obstacle)
{
    return obstacle == OBSTACLE_FOREIGN || obstacle == OBSTACLE_UNREACHABLE;
}

/* Old C libraries export no stat(). Gives 0 on failure. */
static mode_t mode_of(const char *path, struct stat *status)
{
    return syscall(SYS_newfstatat, AT_FDCWD, path, status, 0) == 0 ? status->st_mode : 0;
}

static bool is_executable(const char *path)
{
    struct stat status;
    return S_ISREG(mode_of(path, &status)) && access(path, X_OK) == 0;
}

static void join(char path[PATH_MAX], const char *folder, size_t length, const char *file)
{
    *path = '\0';
    if (length + 1 + strlen(file) >= PATH_MAX)
        return;
    memcpy(path, folder, length);
    if (length)
        path[length++] = '/';
    memcpy(path + length, file, strlen(file) + 1);
}

static bool find_on_path(char path[PATH_MAX], const char *file)
{
    const char *folders = getenv("PATH");
    for (const char *at = folders ? folders : "/bin:/usr/bin";; at++) {
        size_t length = strcspn(at, ":");
        join(path, at, length, file);
        if (is_executable(path))
            return true;
        at += length;
        if (!*at)
            return false;
    }
}

static enum obstacle obstacle_in_elf(int file, const ElfW(Ehdr) * header)
{
    if (header->e_ident[EI_CLASS] != __ehdr_start.e_ident[EI_CLASS] ||
        header->e_machine != __ehdr_start.e_machine)
        return OBSTACLE_FOREIGN;
    ElfW(Phdr) segment;
    for (size_t i = 0; i < header->e_phnum; i++) {
        off_t place = (off_t)(header->e_phoff + i * sizeof segment);
        if (pread(file, &segment, sizeof segment, place) != sizeof segment)
            break;
        char linker[256] = "";
        if (segment.p_type == PT_INTERP &&
            pread(file, linker, sizeof linker - 1, (off_t)segment.p_offset) > 0)
            return strstr(linker, "ld-musl") || strstr(linker, "uClibc") ? OBSTACLE_FOREIGN
                                                                         : OBSTACLE_NONE;
    }
    return OBSTACLE_STATIC;
}

static bool changes_identity(const char *path)
{
    struct stat status;
    mode_t mode = mode_of(path, &status);
    return ((mode & S_ISUID) && status.st_uid != getuid()) ||
           ((mode & S_ISGID) && status.st_gid != getgid()) ||
           (getuid() && syscall(SYS_getxattr, path, "security.capability", NULL, 0) > 0);
}

static enum obstacle obstacle_in(const char *path, int interpreters)
{
    int file = is_executable(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    union {
        ElfW(Ehdr) elf;
        char text[256];
    } start = {.text = ""};
    enum obstacle obstacle = OBSTACLE_NONE;
    if (file >= 0 && read(file, &start, sizeof start - 1) > 0 &&
        memcmp(start.text, ELFMAG, SELFMAG) == 0)
        obstacle = obstacle_in_elf(file, &start.elf);
    if (file >= 0)
        close(file);
    if (memcmp(start.text, "#!", 2) == 0 && interpreters < MOST_INTERPRETERS) {
        char *interpreter = start.text + 2 + strspn(start.text + 2, " \t");
        interpreter[strcspn(interpreter, " \t\n")] = '\0';
        return obstacle_in(interpreter, interpreters + 1);
    }
    return !obstacle && changes_identity(path) ? OBSTACLE_SETUID : obstacle;
}

void launch_describe(struct journal_launch *launch, const char *file, bool search,
                     const char *library)
{
    if (!search || strchr(file, '/') || !find_on_path(launch->path, file)) {
        char here[PATH_MAX];
        if (*file == '/' || !getcwd(here, sizeof here))
            *here = '\0';
        join(launch->path, here, strlen(here),
             strncmp(file, "./", 2) == 0 && *here ? file + 2 : file);
    }
    launch->started = false;
    /* access() goes by the real user, as the new program will once it has lost our privileges. */
    launch->obstacle =
        access(library, R_OK) == 0 ? obstacle_in(launch->path, 0) : OBSTACLE_UNREACHABLE;
}
