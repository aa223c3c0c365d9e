#include "run/linux/kills.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/files.h"
#include "os/host.h"
#include "os/host_memory.h"

/* Older headers lack these. The call came with Linux 5.3, and the request with 6.15. */
#define CALL_PIDFD_OPEN 434
#define INFO_HAS_EXIT 8
#define REQUEST_INFO _IOWR(0xFF, 11, struct process_info)
struct process_info {
    uint64_t mask, group;
    uint32_t identities[11];
    int32_t status;
};

#define FIELD_OF_STATUS 52 /* in /proc/PID/stat */
#define UNKNOWN (-1)
#define LOOK_MILLISECONDS 1000
/* How long a parent may take to tell what it found. */
#define TELLING_SECONDS 1.0
/* A process that holds a large model takes seconds to die. */
#define DYING_SECONDS 10.0

struct process {
    int pid;
    int handle; /* a pidfd, or -1 */
    int status; /* as wait() gives it, or UNKNOWN */
    bool was_targeted, was_found_killed, is_nameless;
    bool has_ended, is_gone; /* it is gone once its parent has waited for it */
    double ended_at, gone_at;
    char path[NOTICE_PATH_BYTES];
};

static struct {
    struct journal *journal;
    int notices;
    struct process followed[MOST_FOLLOWED];
    size_t count;
    double group_killed_at, shell_killed_at, looked_at;
    uint64_t memory_kills, unclaimed; /* the kernel's count, and how many lack a victim */
    double counted_at;
} account = {.notices = -1};

void kills_begin(struct journal *journal)
{
    account.journal = journal;
    account.memory_kills = os_memory_kills();
    account.looked_at = os_now();
    int ends[2];
    struct stat status;
    if (pipe2(ends, O_CLOEXEC | O_NONBLOCK) != 0 || fstat(ends[0], &status) != 0)
        return;
    fcntl(ends[0], F_SETPIPE_SZ, 1 << 20);
    account.notices = ends[0];
    snprintf(journal->notices_path, sizeof journal->notices_path, "/proc/%d/fd/%d", getpid(),
             ends[1]);
    journal->notices_inode = status.st_ino;
}

static void count_memory_kills(void)
{
    uint64_t count = os_memory_kills();
    double now = os_now();
    if (now - account.counted_at > DYING_SECONDS)
        account.unclaimed = 0;
    if (count > account.memory_kills) {
        account.unclaimed += count - account.memory_kills;
        account.counted_at = now;
        account.memory_kills = count;
    }
    account.looked_at = now;
}

static int status_of(const struct process *process)
{
    struct process_info info = {.mask = INFO_HAS_EXIT};
    if (ioctl(process->handle, REQUEST_INFO, &info) == 0 && info.mask & INFO_HAS_EXIT)
        return info.status;
    /* Until its parent has waited for it. */
    AUTO_FREE char *line = os_read_value("/proc/%d/stat", process->pid);
    AUTO_STRINGS struct strings fields = strings_split(line ? strrchr(line, ')') : NULL, " ");
    return fields.count > FIELD_OF_STATUS - 2 && same(fields.items[1], "Z")
               ? (int)strtol(fields.items[FIELD_OF_STATUS - 2], NULL, 10)
               : UNKNOWN;
}

static bool find_killer(const struct process *process, enum killer *killer_ret)
{
    int status = process->status == UNKNOWN ? status_of(process) : process->status;
    /* The notice may be read just before the end is seen, or after. */
    bool may_be_that_shell = account.shell_killed_at > 0 &&
                             process->ended_at - account.shell_killed_at < TELLING_SECONDS &&
                             account.shell_killed_at - process->ended_at < TELLING_SECONDS;
    bool was_found = process->was_found_killed || may_be_that_shell;
    bool was_killed = (was_found && status == UNKNOWN) || process->was_found_killed ||
                      (status != UNKNOWN && WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    if (!was_killed && status != UNKNOWN)
        return false;
    count_memory_kills();
    bool went_with_group =
        account.group_killed_at > 0 && process->ended_at - account.group_killed_at < DYING_SECONDS;
    *killer_ret = process->was_targeted ? KILLER_PROGRAM
                  : account.unclaimed   ? KILLER_MEMORY
                  : went_with_group     ? KILLER_PROGRAM
                  : was_found           ? KILLER_OUTSIDER
                                        : KILLER_UNKNOWN;
    account.unclaimed -= *killer_ret == KILLER_MEMORY;
    return was_killed || *killer_ret == KILLER_MEMORY;
}

static void record_kill(const struct process *process, enum killer killer)
{
    for (size_t i = 0; i < JOURNAL_KILLS; i++) {
        struct journal_kill *kill = &account.journal->kills[killer][i];
        if (!kill->count) {
            *kill = (struct journal_kill){.pid = process->pid, .is_nameless = process->is_nameless};
            memcpy(kill->path, process->path, sizeof kill->path);
        }
        if (kill->is_nameless == process->is_nameless && same(kill->path, process->path)) {
            kill->count++;
            return;
        }
    }
}

static void forget(struct process *process)
{
    if (process->handle >= 0)
        close(process->handle);
    *process = account.followed[--account.count];
}

static void judge(const struct process *process)
{
    enum killer killer = KILLER_UNKNOWN;
    if (*process->path && find_killer(process, &killer))
        record_kill(process, killer);
}

static struct process *followed_as(int pid)
{
    for (size_t i = 0; i < account.count; i++)
        if (account.followed[i].pid == pid)
            return &account.followed[i];
    return NULL;
}

/* Null if too many are followed already. */
static struct process *follow(int pid)
{
    struct process *process = followed_as(pid);
    if (process || account.count == MOST_FOLLOWED)
        return process;
    process = &account.followed[account.count++];
    *process = (struct process){
        .pid = pid, .handle = (int)syscall(CALL_PIDFD_OPEN, pid, 0), .status = UNKNOWN};
    return process;
}

static void take_notice(struct notice *notice)
{
    notice->path[sizeof notice->path - 1] = '\0';
    if (notice->kind == NOTICE_KILLING_GROUP)
        account.group_killed_at = os_now();
    if (notice->kind == NOTICE_FOUND_SHELL_KILLED)
        account.shell_killed_at = os_now();
    if (notice->pid <= 0)
        return;
    struct process *process =
        notice->kind == NOTICE_EXITING ? followed_as(notice->pid) : follow(notice->pid);
    if (!process)
        return;
    if (notice->kind == NOTICE_STARTED || !*process->path) {
        memcpy(process->path, notice->path, sizeof process->path);
        process->is_nameless = notice->kind != NOTICE_STARTED;
    }
    process->was_targeted |= notice->kind == NOTICE_KILLING;
    if (notice->kind == NOTICE_FOUND_KILLED) {
        process->was_found_killed = true;
        process->ended_at = process->has_ended ? process->ended_at : os_now();
        judge(process);
    }
    if (notice->kind == NOTICE_FOUND_KILLED || notice->kind == NOTICE_EXITING)
        forget(process);
}

/* Returns whether nothing more will be learned about it. */
static bool look_at(struct process *process, bool has_ended, double now)
{
    bool is_gone = (has_ended || process->has_ended || process->handle < 0) &&
                   kill(process->pid, 0) != 0 && errno == ESRCH;
    if (!process->has_ended && (has_ended || is_gone)) {
        process->has_ended = true;
        process->ended_at = now;
        process->status = status_of(process);
    }
    if (!process->is_gone && is_gone) {
        process->is_gone = true;
        process->gone_at = now;
    }
    return process->is_gone && now - process->gone_at >= TELLING_SECONDS;
}

size_t kills_prepare_poll(struct pollfd polled_ret[KILLS_MOST_POLLED], int *timeout_ret)
{
    for (size_t i = 0; i < account.count; i++) {
        const struct process *process = &account.followed[i];
        polled_ret[i] =
            (struct pollfd){.fd = process->has_ended ? -1 : process->handle, .events = POLLIN};
    }
    polled_ret[account.count] = (struct pollfd){.fd = account.notices, .events = POLLIN};
    *timeout_ret = LOOK_MILLISECONDS;
    return account.count + 1;
}

void kills_update(bool is_last)
{
    struct notice notice;
    while (read(account.notices, &notice, sizeof notice) == sizeof notice)
        take_notice(&notice);
    double now = os_now();
    if (now - account.looked_at >= LOOK_MILLISECONDS / 1000.0 && !is_last)
        count_memory_kills();
    struct pollfd polled[KILLS_MOST_POLLED];
    poll(polled, kills_prepare_poll(polled, &(int){0}), 0);
    for (size_t i = account.count; i-- > 0;) {
        struct process *process = &account.followed[i];
        if (look_at(process, polled[i].revents != 0, now) || (is_last && process->has_ended)) {
            judge(process);
            forget(process);
        }
    }
}
