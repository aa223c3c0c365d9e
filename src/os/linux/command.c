#include "os/command.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/linux/worker_link.h"

#define PIPE_CAPACITY 65536
#define POLL_MILLISECONDS 50

static int spawn(pid_t *pid_ret, const struct command *command, int output)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    if (command->with_errors)
        posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    else if (access("/dev/null", W_OK) == 0)
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    char **words = command->words->items;
    int cause = posix_spawn(pid_ret, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

/* Returns false at the end of the output. */
static bool read_lines(const struct command *command, int output, struct text *line, int patience)
{
    static char bytes[PIPE_CAPACITY];
    if (poll(&(struct pollfd){.fd = output, .events = POLLIN}, 1, patience) <= 0)
        return true;
    ssize_t got = TEMP_FAILURE_RETRY(read(output, bytes, sizeof bytes));
    command_take_bytes(command, line, bytes, got > 0 ? (size_t)got : 0);
    return got > 0;
}

/* The program's end counts, not that of its output: a compiler cache leaves a server that keeps the
 * pipe open. Returns its status, as waitpid() gives it. */
static int follow(const struct command *command, pid_t pid, int output)
{
    AUTO_TEXT struct text line = {0};
    int status = 0;
    bool is_open = true;
    for (pid_t ended = 0; !ended;) {
        ended = (pid_t)TEMP_FAILURE_RETRY(waitpid(pid, &status, is_open ? WNOHANG : 0));
        is_open = is_open && read_lines(command, output, &line, ended ? 0 : POLL_MILLISECONDS);
    }
    command_end_line(command, &line);
    return status;
}

bool os_run_command(const struct command *command, struct child_end *end_ret)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    pid_t pid = 0;
    int cause = spawn(&pid, command, ends[1]);
    close(ends[1]);
    int status = cause ? 0 : follow(command, pid, ends[0]);
    close(ends[0]);
    *end_ret = (struct child_end){0};
    if (WIFEXITED(status))
        end_ret->status = WEXITSTATUS(status);
    else if (signal_name(WTERMSIG(status)))
        snprintf(end_ret->signal, sizeof end_ret->signal, "%s", signal_name(WTERMSIG(status)));
    else
        snprintf(end_ret->signal, sizeof end_ret->signal, "SIG%d", WTERMSIG(status));
    errno = cause;
    return !cause;
}
