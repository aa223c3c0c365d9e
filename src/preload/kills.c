/* What the keeper needs to know about SIGKILL, which leaves its victim no word: who lives, whom the
 * program kills itself, and whom a parent finds killed. */
#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "preload/preload.h"

DISPLACES(kill);
DISPLACES(killpg);
DISPLACES(waitpid);
DISPLACES(wait4);
DISPLACES(waitid);

/* By system calls, because a sanitizer's wrappers may not be ready. */
void keeper_tell(enum notice_kind kind, int pid)
{
    if (!journal || !journal->notices_inode || pid == journal->main_pid)
        return;
    int cause = errno;
    struct notice notice = {.kind = kind, .pid = pid};
    if (kind == NOTICE_STARTED || kind == NOTICE_FOUND_KILLED)
        copy_cut(notice.path, sizeof notice.path, capture_program_path());
    /* If the keeper was killed, its number may be another process's by now. */
    struct stat status;
    bool is_keepers = syscall(SYS_newfstatat, AT_FDCWD, journal->notices_path, &status, 0) == 0 &&
                      S_ISFIFO(status.st_mode) && status.st_ino == journal->notices_inode;
    long pipe = is_keepers ? syscall(SYS_openat, AT_FDCWD, journal->notices_path,
                                     O_RDWR | O_NONBLOCK | O_CLOEXEC)
                           : -1;
    if (pipe >= 0) {
        syscall(SYS_write, pipe, &notice, sizeof notice);
        syscall(SYS_close, pipe);
    }
    errno = cause;
}

/* A process that kills itself has not been ended on purpose by another. */
INTERPOSED int kill(pid_t pid, int number)
{
    if (number == SIGKILL && pid != getpid())
        keeper_tell(pid > 0 ? NOTICE_KILLING : NOTICE_KILLING_GROUP, pid);
    return NEXT(kill)(pid, number);
}

INTERPOSED int killpg(pid_t group, int number)
{
    if (number == SIGKILL)
        keeper_tell(NOTICE_KILLING_GROUP, -group);
    return NEXT(killpg)(group, number);
}

static pid_t note_status(pid_t child, const int *status, int *status_ret)
{
    if (child > 0 && WIFSIGNALED(*status))
        keeper_tell(WTERMSIG(*status) == SIGKILL ? NOTICE_FOUND_KILLED : NOTICE_EXITING, child);
    if (child > 0 && status_ret)
        *status_ret = *status;
    return child;
}

INTERPOSED pid_t waitpid(pid_t pid, int *status_ret, int options)
{
    int status = 0;
    return note_status(NEXT(waitpid)(pid, &status, options), &status, status_ret);
}

INTERPOSED pid_t wait(int *status_ret)
{
    return waitpid(-1, status_ret, 0);
}

INTERPOSED pid_t wait4(pid_t pid, int *status_ret, int options, struct rusage *usage)
{
    int status = 0;
    return note_status(NEXT(wait4)(pid, &status, options, usage), &status, status_ret);
}

INTERPOSED pid_t wait3(int *status_ret, int options, struct rusage *usage)
{
    return wait4(-1, status_ret, options, usage);
}

INTERPOSED int waitid(idtype_t kind, id_t id, siginfo_t *info, int options)
{
    int result = NEXT(waitid)(kind, id, info, options);
    if (result == 0 && info && !(options & WNOWAIT) && info->si_pid && info->si_code == CLD_KILLED)
        keeper_tell(info->si_status == SIGKILL ? NOTICE_FOUND_KILLED : NOTICE_EXITING,
                    info->si_pid);
    return result;
}

void kills_begin(void)
{
    (void)NEXT(kill), (void)NEXT(killpg), (void)NEXT(waitpid), (void)NEXT(wait4),
        (void)NEXT(waitid);
}
