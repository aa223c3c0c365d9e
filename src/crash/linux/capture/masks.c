/* No thread of a driver may block the signals that a report needs. */
#include <dlfcn.h>
#include <errno.h>

#include "crash/linux/capture/internal.h"
#include "os/linux/worker_link.h"

static int (*real_pthread_sigmask)(int, const sigset_t *, sigset_t *);

void masks_prepare(void)
{
    if (!real_pthread_sigmask)
        real_pthread_sigmask = dlsym(RTLD_NEXT, "pthread_sigmask");
}

INTERPOSED int pthread_sigmask(int how, const sigset_t *wanted, sigset_t *previous)
{
    masks_prepare();
    if (!wanted || how == SIG_UNBLOCK || !capture_is_active())
        return real_pthread_sigmask(how, wanted, previous);
    /* A fault while its signal is blocked kills the process without calling the handler. */
    const int needed[] = {STACK_REQUEST_SIGNAL, SIGSEGV, SIGBUS, SIGILL, SIGFPE};
    sigset_t allowed = *wanted;
    for (size_t i = 0; i < sizeof needed / sizeof needed[0]; i++)
        sigdelset(&allowed, needed[i]);
    return real_pthread_sigmask(how, &allowed, previous);
}

INTERPOSED int sigprocmask(int how, const sigset_t *wanted, sigset_t *previous)
{
    int cause = pthread_sigmask(how, wanted, previous);
    if (cause)
        errno = cause;
    return cause ? -1 : 0;
}
