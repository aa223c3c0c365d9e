/* Keeps the drivers' own threads able to report: each gets a signal stack, and none may block the
 * signals that a report needs. */
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "os/linux/capture/internal.h"
#include "os/linux/worker_link.h"

#define SIGNAL_STACK_BYTES ((size_t)256 * 1024)

static int (*real_pthread_create)(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
static int (*real_pthread_sigmask)(int, const sigset_t *, sigset_t *);

void threads_prepare(void)
{
    if (real_pthread_sigmask)
        return;
    real_pthread_create = dlsym(RTLD_NEXT, "pthread_create");
    real_pthread_sigmask = dlsym(RTLD_NEXT, "pthread_sigmask");
}

void *thread_add_signal_stack(void)
{
    stack_t stack;
    if (sigaltstack(NULL, &stack) != 0 || !(stack.ss_flags & SS_DISABLE))
        return NULL;
    void *memory = mmap(NULL, SIGNAL_STACK_BYTES, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        return NULL;
    sigaltstack(&(stack_t){.ss_sp = memory, .ss_size = SIGNAL_STACK_BYTES}, NULL);
    return memory;
}

static void remove_signal_stack(void *memory)
{
    if (memory && sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL) == 0)
        munmap(memory, SIGNAL_STACK_BYTES);
}

struct thread_start {
    void *(*function)(void *);
    void *argument;
};

static pthread_key_t signal_stack_key;

static void create_key(void)
{
    pthread_key_create(&signal_stack_key, remove_signal_stack);
}

static void *start_thread(void *allocated_start)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    struct thread_start start = *(struct thread_start *)allocated_start;
    free(allocated_start);
    pthread_once(&once, create_key);
    pthread_setspecific(signal_stack_key, thread_add_signal_stack());
    return start.function(start.argument);
}

INTERPOSED int pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                              void *(*function)(void *), void *argument)
{
    threads_prepare();
    if (!capture_is_active())
        return real_pthread_create(thread, attributes, function, argument);
    struct thread_start *start = malloc(sizeof *start);
    if (!start)
        return EAGAIN;
    *start = (struct thread_start){function, argument};
    int cause = real_pthread_create(thread, attributes, start_thread, start);
    if (cause)
        free(start);
    return cause;
}

INTERPOSED int pthread_sigmask(int how, const sigset_t *wanted, sigset_t *previous)
{
    threads_prepare();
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
