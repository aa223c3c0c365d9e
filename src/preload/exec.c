/* Starting programs. LD_PRELOAD carries this library into them, unless the dynamic linker would
 * complain of it or the run is over. All of this may run after vfork(), and so uses only the stack.
 */
#include <alloca.h>
#include <errno.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "preload/preload.h"

/* A longer command goes without the library, since it is copied to the stack. */
#define LONGEST_COMMAND 8192

DISPLACES(execve);
DISPLACES(execvpe);
DISPLACES(fexecve);
DISPLACES(posix_spawn);
DISPLACES(posix_spawnp);
DISPLACES(system);
DISPLACES(popen);
DISPLACES(pclose);

void exec_begin(void)
{
    (void)NEXT(execve), (void)NEXT(execvpe), (void)NEXT(fexecve);
    library_path();
}

/* A call of execve(); of fexecve() with `descriptor`; or of posix_spawn() with `pid_ret`. */
struct start {
    const int *descriptor;
    const char *file;
    bool search;
    char *const *arguments;
    pid_t *pid_ret;
    const posix_spawn_file_actions_t *actions;
    const posix_spawnattr_t *attributes;
};

static int pass_on(const struct start *start, char *const *environment)
{
    if (start->descriptor)
        return NEXT(fexecve)(*start->descriptor, start->arguments, environment);
    if (!start->pid_ret)
        return (start->search ? NEXT(execvpe) : NEXT(execve))(start->file, start->arguments,
                                                              environment);
    return (start->search ? NEXT(posix_spawnp)
                          : NEXT(posix_spawn))(start->pid_ret, start->file, start->actions,
                                               start->attributes, start->arguments, environment);
}

static const char *value_after(const char *prefix, char *const *environment)
{
    for (; environment && *environment; environment++)
        if (strncmp(*environment, prefix, strlen(prefix)) == 0)
            return *environment + strlen(prefix);
    return "";
}

static int pass_on_changed(const struct start *start, char *const *environment, bool with_library)
{
    const char *list = value_after(PRELOAD_VARIABLE, environment);
    if (with_library == (strstr(list, library_path()) != NULL) ||
        strlen(list) >= LONGEST_PRELOAD_LIST)
        return pass_on(start, environment);
    char *entry = alloca(sizeof PRELOAD_VARIABLE + strlen(list) + 1 + strlen(library_path()));
    char *end = stpcpy(stpcpy(entry, PRELOAD_VARIABLE), list);
    if (with_library)
        stpcpy(stpcpy(end, *list ? ":" : ""), library_path());
    else
        preload_list_remove_library(entry + strlen(PRELOAD_VARIABLE));

    size_t count = 0;
    while (environment[count])
        count++;
    char **changed = alloca((count + 2) * sizeof *changed);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (strncmp(environment[i], PRELOAD_VARIABLE, strlen(PRELOAD_VARIABLE)) != 0)
            changed[kept++] = environment[i];
    if (strcmp(entry, PRELOAD_VARIABLE) != 0)
        changed[kept++] = entry;
    changed[kept] = NULL;
    return pass_on(start, changed);
}

static bool may_follow_into(char *const *environment)
{
    return journal && !journal->is_over &&
           strstr(value_after("ASAN_OPTIONS=", environment), SANITIZER_OPTION);
}

static int start_program(const struct start *start, char *const *environment)
{
    struct journal_launch launch;
    launch_describe(&launch, start->file, start->search, library_path());
    bool is_followed = may_follow_into(environment);

    struct journal_launch *noted = journal && !start->pid_ret ? launch_of(journal, getpid()) : NULL;
    if (noted) {
        copy_cut(noted->path, sizeof noted->path, launch.path);
        copy_cut(noted->library_path, sizeof noted->library_path,
                 value_after("LD_LIBRARY_PATH=", environment));
        noted->obstacle = is_followed ? launch.obstacle : OBSTACLE_ENVIRONMENT;
        noted->output_goes_to_errors = output_goes_to_errors();
        noted->started = false;
        noted->pid = getpid();
    }
    int result = pass_on_changed(start, environment,
                                 is_followed && !obstacle_forbids_preloading(launch.obstacle));
    if (noted) {
        int cause = errno;
        copy_cut(noted->path, sizeof noted->path, capture_program_path());
        noted->started = true;
        errno = cause;
    }
    return result;
}

INTERPOSED int execve(const char *path, char *const arguments[], char *const environment[])
{
    return start_program(&(struct start){.file = path, .arguments = arguments}, environment);
}

INTERPOSED int execvpe(const char *file, char *const arguments[], char *const environment[])
{
    return start_program(&(struct start){.file = file, .search = true, .arguments = arguments},
                         environment);
}

INTERPOSED int fexecve(int descriptor, char *const arguments[], char *const environment[])
{
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    return start_program(
        &(struct start){.descriptor = &descriptor, .file = path, .arguments = arguments},
        environment);
}

INTERPOSED int execv(const char *path, char *const arguments[])
{
    return execve(path, arguments, environ);
}

INTERPOSED int execvp(const char *file, char *const arguments[])
{
    return execvpe(file, arguments, environ);
}

static int exec_list(struct start start, const char *first, va_list rest, bool has_environment)
{
    va_list counting;
    va_copy(counting, rest);
    size_t count = 0;
    for (const char *argument = first; argument; argument = va_arg(counting, const char *))
        count++;
    va_end(counting);
    char **arguments = alloca((count + 1) * sizeof *arguments);
    arguments[0] = (char *)first;
    for (size_t i = 1; i <= count; i++)
        arguments[i] = va_arg(rest, char *);
    start.arguments = arguments;
    return start_program(&start, has_environment ? va_arg(rest, char *const *) : environ);
}

#define TAKES_LIST(function, searches, has_environment)                                            \
    INTERPOSED int function(const char *name, const char *first, ...)                              \
    {                                                                                              \
        va_list rest;                                                                              \
        va_start(rest, first);                                                                     \
        struct start start = {.file = name, .search = searches};                                   \
        int result = exec_list(start, first, rest, has_environment);                               \
        va_end(rest);                                                                              \
        return result;                                                                             \
    }

TAKES_LIST(execl, false, false)
TAKES_LIST(execlp, true, false)
TAKES_LIST(execle, false, true)

#define SPAWNS(function, searches)                                                                 \
    INTERPOSED int function(                                                                       \
        pid_t *pid_ret, const char *file, const posix_spawn_file_actions_t *actions,               \
        const posix_spawnattr_t *attributes, char *const arguments[], char *const environment[])   \
    {                                                                                              \
        pid_t unwanted = 0;                                                                        \
        struct start start = {.file = file,                                                        \
                              .search = searches,                                                  \
                              .arguments = arguments,                                              \
                              .pid_ret = pid_ret ? pid_ret : &unwanted,                            \
                              .actions = actions,                                                  \
                              .attributes = attributes};                                           \
        return start_program(&start, environment);                                                 \
    }

SPAWNS(posix_spawn, false)
SPAWNS(posix_spawnp, true)

/* system() and popen() take the environment as it is, and other threads may be reading it. So a
 * first shell hands the library to a second, which runs the command. */
#define THROUGH_SHELL "LD_PRELOAD=${LD_PRELOAD:+$LD_PRELOAD:}%s exec /bin/sh -c '"
#define QUOTED_QUOTE "'\\''"

/* The room that with_library() needs, or 0 if the command goes as it is. */
static size_t room_for(const char *command)
{
    char *list = getenv("LD_PRELOAD");
    if (!may_follow_into(environ) || access(library_path(), R_OK) != 0) {
        if (list)
            preload_list_remove_library(list);
        return 0;
    }
    if (!command || (list && strstr(list, library_path())))
        return 0;
    size_t room = sizeof THROUGH_SHELL + strlen(library_path()) + sizeof "' sh";
    for (; *command; command++)
        room += *command == '\'' ? strlen(QUOTED_QUOTE) : 1;
    return room <= LONGEST_COMMAND ? room : 0;
}

static const char *with_library(const char *command, char *buffer, size_t room)
{
    char *end = buffer + snprintf(buffer, room, THROUGH_SHELL, library_path());
    for (; *command; command++)
        end = *command == '\'' ? stpcpy(end, QUOTED_QUOTE) : mempcpy(end, command, 1);
    stpcpy(end, "' sh");
    return buffer;
}

static int note_shells_status(int status)
{
    if (status != -1 && WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)
        keeper_tell(NOTICE_FOUND_SHELL_KILLED, 0);
    return status;
}

INTERPOSED int pclose(FILE *stream)
{
    return note_shells_status(NEXT(pclose)(stream));
}

INTERPOSED int system(const char *command)
{
    size_t room = room_for(command);
    return note_shells_status(
        NEXT(system)(room ? with_library(command, alloca(room), room) : command));
}

INTERPOSED FILE *popen(const char *command, const char *mode)
{
    size_t room = room_for(command);
    return NEXT(popen)(room ? with_library(command, alloca(room), room) : command, mode);
}
