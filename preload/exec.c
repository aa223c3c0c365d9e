/* Starting programs. LD_PRELOAD carries this library into them, and is left out where the dynamic
 * linker would complain of it. All of this may run after vfork(), and so uses only the stack. */
#include <alloca.h>
#include <errno.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "preload.h"

#define VARIABLE "LD_PRELOAD="

DISPLACES(execve);
DISPLACES(execvpe);
DISPLACES(posix_spawn);
DISPLACES(posix_spawnp);
DISPLACES(system);
DISPLACES(popen);

void exec_begin(void)
{
    (void)NEXT(execve), (void)NEXT(execvpe);
    library_path();
}

/* Takes this library out of a list of libraries, in place. */
static void remove_library(char *list)
{
    size_t length = strlen(library_path());
    for (char *at = list; length && (at = strstr(at, library_path()));) {
        char *after = at + length;
        if (*after && !strchr(": ", *after)) {
            at = after;
            continue;
        }
        if (*after)
            after++;
        else if (at > list)
            at--;
        memmove(at, after, strlen(after) + 1);
    }
}

/* A call of execve() or, if `pid_ret` is not null, of posix_spawn(). */
struct start {
    const char *file;
    bool search;
    char *const *arguments;
    pid_t *pid_ret;
    const posix_spawn_file_actions_t *actions;
    const posix_spawnattr_t *attributes;
};

static int pass_on(const struct start *start, char *const *environment)
{
    if (!start->pid_ret)
        return (start->search ? NEXT(execvpe) : NEXT(execve))(start->file, start->arguments,
                                                              environment);
    return (start->search ? NEXT(posix_spawnp)
                          : NEXT(posix_spawn))(start->pid_ret, start->file, start->actions,
                                               start->attributes, start->arguments, environment);
}

static int pass_on_without_library(const struct start *start, char *const *environment)
{
    size_t count = 0;
    while (environment[count])
        count++;
    char **changed = alloca((count + 1) * sizeof *changed);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        char *entry = environment[i];
        if (strncmp(entry, VARIABLE, strlen(VARIABLE)) == 0) {
            entry = memcpy(alloca(strlen(entry) + 1), entry, strlen(entry) + 1);
            remove_library(entry + strlen(VARIABLE));
        }
        if (strcmp(entry, VARIABLE) != 0)
            changed[kept++] = entry;
    }
    changed[kept] = NULL;
    return pass_on(start, changed);
}

static const char *value_after(const char *prefix, char *const *environment)
{
    for (; environment && *environment; environment++)
        if (strncmp(*environment, prefix, strlen(prefix)) == 0)
            return *environment + strlen(prefix);
    return "";
}

static int start_program(const struct start *start, char *const *environment)
{
    struct journal_launch launch;
    launch_describe(&launch, start->file, start->search, library_path());
    bool is_followed = environment && strstr(value_after(VARIABLE, environment), library_path());
    bool must_leave = is_followed && obstacle_forbids_preloading(launch.obstacle);

    struct journal_launch *noted = journal && !start->pid_ret ? launch_of(journal, getpid()) : NULL;
    if (noted) {
        copy_cut(noted->path, sizeof noted->path, launch.path);
        copy_cut(noted->library_path, sizeof noted->library_path,
                 value_after("LD_LIBRARY_PATH=", environment));
        noted->obstacle = is_followed ? launch.obstacle : OBSTACLE_ENVIRONMENT;
        noted->started = false;
        noted->pid = getpid();
    }
    int result =
        must_leave ? pass_on_without_library(start, environment) : pass_on(start, environment);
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
        struct start start = {file,    searches,  arguments, pid_ret ? pid_ret : &unwanted,        \
                              actions, attributes};                                                \
        return start_program(&start, environment);                                                 \
    }

SPAWNS(posix_spawn, false)
SPAWNS(posix_spawnp, true)

/* system() and popen() take the environment as it is. */
static void leave_environment_if_unreachable(void)
{
    char *list = getenv("LD_PRELOAD");
    if (list && access(library_path(), R_OK) != 0)
        remove_library(list);
}

INTERPOSED int system(const char *command)
{
    leave_environment_if_unreachable();
    return NEXT(system)(command);
}

INTERPOSED FILE *popen(const char *command, const char *mode)
{
    leave_environment_if_unreachable();
    return NEXT(popen)(command, mode);
}
