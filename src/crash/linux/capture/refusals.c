/* Threads and processes that the system refuses a driver. Few drivers survive that, and doctor's
 * other workers may be what fills the limit. */
#include <dlfcn.h>
#include <errno.h>
#include <spawn.h>
#include <unistd.h>

#include "crash/linux/capture/shared.h"

static void report_if_refused(const char *what, int cause)
{
    if ((cause != EAGAIN && cause != ENOMEM) || !capture_is_active())
        return;
    int before = errno;
    struct record record;
    record_begin(&record, "set");
    record_string(&record, "key", "system_refused");
    record_string(&record, "value", what);
    record_send(&record);
    errno = before;
}

void capture_thread_failed(uintptr_t function, int cause)
{
    /* Doctor's own computations do without. */
    if (*module_at(function).path)
        report_if_refused("thread", cause);
}

INTERPOSED pid_t fork(void)
{
    pid_t (*real)(void) = dlsym(RTLD_NEXT, "fork");
    pid_t child = real();
    report_if_refused("process", child < 0 ? errno : 0);
    return child;
}

#define WRAP_SPAWN(name)                                                                           \
    INTERPOSED int name(pid_t *pid, const char *file, const posix_spawn_file_actions_t *actions,   \
                        const posix_spawnattr_t *attributes, char *const arguments[],              \
                        char *const environment[])                                                 \
    {                                                                                              \
        __typeof__(name) *real = dlsym(RTLD_NEXT, #name);                                          \
        int cause = real(pid, file, actions, attributes, arguments, environment);                  \
        report_if_refused("process", cause);                                                       \
        return cause;                                                                              \
    }

WRAP_SPAWN(posix_spawn)
WRAP_SPAWN(posix_spawnp)
