#include "run/linux/keeper.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/exit_code.h"
#include "os/files.h"
#include "run/linux/kills.h"
#include "run/linux/outside.h"
#include "worker/linux/strays.h"

/* What doctor inherited and then changed for its own sake. */
static const int changed_signals[] = {SIGPIPE, SIGXFSZ, SIGCHLD};
static bool was_ignored[COUNT_OF(changed_signals)];
static bool was_closed[STDERR_FILENO + 1];

__attribute__((constructor)) static void remember_inheritance(void)
{
    struct sigaction action;
    for (size_t i = 0; i < COUNT_OF(changed_signals); i++)
        was_ignored[i] =
            sigaction(changed_signals[i], NULL, &action) == 0 && action.sa_handler == SIG_IGN;
    for (int stream = 0; stream <= STDERR_FILENO; stream++)
        was_closed[stream] = fcntl(stream, F_GETFD) < 0;
}

static void restore_inheritance(const sigset_t *mask)
{
    for (size_t i = 0; i < COUNT_OF(changed_signals); i++)
        signal(changed_signals[i], was_ignored[i] ? SIG_IGN : SIG_DFL);
    for (int stream = 0; stream <= STDERR_FILENO; stream++)
        if (was_closed[stream])
            close(stream);
    sigprocmask(SIG_SETMASK, mask, NULL);
}

void keeper_send(int channel, struct keeper_message message)
{
    send(channel, &message, sizeof message, MSG_NOSIGNAL);
}

void release_inherited_descriptors(void)
{
    AUTO_STRINGS struct strings names = os_list_folder("/proc/self/fd");
    FOR_EACH_STRING (name, names) {
        int descriptor = (int)strtol(name, NULL, 10);
        if (descriptor > STDERR_FILENO && fcntl(descriptor, F_GETFD) == 0)
            close(descriptor);
    }
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    if (nothing < 0)
        return;
    dup2(nothing, STDIN_FILENO);
    dup2(nothing, STDOUT_FILENO);
    close(nothing);
}

static void add_to_list(const char *variable, const char *item)
{
    const char *list = getenv(variable);
    AUTO_FREE char *longer = list && *list ? format("%s:%s", list, item) : must_copy(item);
    setenv(variable, longer, 1);
}

static _Noreturn void become_program(const struct keeper_task *task, const char *library)
{
    struct journal_launch *launch = &task->journal->main_launch;
    launch->pid = getpid();
    task->journal->main_pid = getpid();
    task->journal->processes[0].pid = getpid();
    outside_take_relay(true);
    if (!obstacle_forbids_preloading(launch->obstacle)) {
        add_to_list("LD_PRELOAD", library);
        add_to_list("ASAN_OPTIONS", SANITIZER_OPTION);
    }
    setenv("GGML_NO_BACKTRACE", "1", 0);
    restore_inheritance(&task->signal_mask);
    execvp(task->command[0], task->command);
    keeper_send(task->channel, (struct keeper_message){KEEPER_CANNOT_EXEC, errno, 0});
    _exit(EXIT_CANNOT_INVOKE);
}

/* A signal to the whole process group, such as Ctrl-C, has reached the program already, and a
 * second one can mean "stop at once". The keeper is in that group too, and so can tell. */
static void forward_signal(pid_t program, int number, pid_t sender)
{
    sigset_t wanted;
    sigemptyset(&wanted);
    sigaddset(&wanted, number);
    siginfo_t info;
    bool went_to_group =
        sigtimedwait(&wanted, &info, &(struct timespec){0}) == number && info.si_pid == sender;
    if (!went_to_group || getpgid(program) != getpgrp())
        kill(program, number);
}

/* Returns whether the program has ended. */
static bool tell_changes(const struct keeper_task *task, pid_t program, pid_t doctor)
{
    int status = 0;
    for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG | WUNTRACED | WCONTINUED)) > 0;) {
        if (pid != program)
            continue;
        struct keeper_message message = {KEEPER_ENDED, status, 0};
        if (WIFSTOPPED(status))
            message = (struct keeper_message){KEEPER_STOPPED, WSTOPSIG(status), 0};
        else if (WIFCONTINUED(status))
            message.kind = KEEPER_CONTINUED;
        while (message.kind == KEEPER_ENDED && (pid = waitpid(-1, NULL, WNOHANG)) > 0)
            continue;
        message.detail = pid == 0;
        if (message.kind == KEEPER_ENDED) {
            task->journal->is_over = true;
            kills_update(true);
            message.detail |= !outside_drain_relay();
        }
        keeper_send(task->channel, message);
        /* doctor stops when the program does, and the program alone may have been woken. */
        if (message.kind != KEEPER_STOPPED && getppid() == doctor)
            kill(doctor, SIGCONT);
        if (message.kind == KEEPER_ENDED)
            return true;
    }
    return false;
}

static void attend(const struct keeper_task *task, int changes, pid_t program, pid_t doctor)
{
    struct pollfd watched[2 + KILLS_MOST_POLLED] = {{.fd = task->channel, .events = POLLIN},
                                                    {.fd = changes, .events = POLLIN}};
    while (!tell_changes(task, program, doctor)) {
        kills_update(false);
        int timeout = -1;
        size_t count = 2 + kills_prepare_poll(watched + 2, &timeout);
        if (poll(watched, count, timeout) <= 0)
            continue;
        struct signalfd_siginfo change;
        while (read(changes, &change, sizeof change) > 0)
            continue;
        if (!watched[0].revents)
            continue;
        struct keeper_message message;
        if (recv(task->channel, &message, sizeof message, 0) != sizeof message) {
            kill(program, SIGKILL); /* the one signal that doctor cannot pass on */
            return;
        }
        forward_signal(program, message.value, message.detail);
    }
}

void keeper_run(const struct keeper_task *task)
{
    pid_t doctor = getppid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    /* Under doctor's name it would get its signals from pkill, and take them for the group's. */
    process_rename("keeper");
    sigset_t child_changes;
    sigemptyset(&child_changes);
    sigaddset(&child_changes, SIGCHLD);
    int changes = signalfd(-1, &child_changes, SFD_CLOEXEC | SFD_NONBLOCK);
    kills_begin(task->journal);
    AUTO_FREE char *library = format("/proc/%d/fd/%d", getpid(), task->library);
    launch_describe(&task->journal->main_launch, task->command[0], true, library);
    outside_begin_relay(task->journal);
    pid_t program = changes < 0 ? -1 : fork();
    if (program == 0)
        become_program(task, library);
    outside_take_relay(false);
    if (program < 0) {
        keeper_send(task->channel, (struct keeper_message){KEEPER_FAILED, errno, 0});
        _exit(EXIT_RUN_FAILED);
    }
    release_inherited_descriptors();
    close(STDERR_FILENO);
    attend(task, changes, program, doctor);
    task->journal->is_over = true;

    setsid();
    int ignored = chdir("/");
    (void)ignored;
    while (wait(NULL) > 0 || errno == EINTR)
        continue;
    outside_end_relay();
    _exit(0);
}
