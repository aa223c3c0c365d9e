/* Fatal signals, and the request for stacks after a hang. */
#include <dlfcn.h>
#include <errno.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "crash/linux/capture/capture.h"
#include "crash/linux/capture/internal.h"
#include "os/host.h"
#include "os/linux/worker_link.h"
#include "os/process.h"

static pid_t worker_pid;
static struct sigaction drivers_abort_action;

static int real_sigaction(int number, const struct sigaction *wanted, struct sigaction *previous)
{
    static int (*real)(int, const struct sigaction *, struct sigaction *);
    if (!real)
        real = dlsym(RTLD_NEXT, "sigaction");
    return real(number, wanted, previous);
}

bool capture_is_active(void)
{
    return worker_pid && worker_pid == getpid();
}

void capture_deliver(const char *bytes, size_t length)
{
    os_worker_send(bytes, length);
}

const char *capture_program_path(void)
{
    return os_own_path();
}

static _Noreturn void wait_for_the_end(void)
{
    for (;;)
        pause();
}

void capture_claim_death(void)
{
    static atomic_long claimant;
    long nobody = 0;
    long self = syscall(SYS_gettid);
    if (!atomic_compare_exchange_strong(&claimant, &nobody, self) && nobody != self)
        wait_for_the_end();
}

bool capture_send_exception(struct record *crash)
{
    const struct thrown *thrown = exception_in_flight();
    if (!thrown)
        return false;
    record_string(crash, "kind", "exception");
    record_string(crash, "type", thrown->type);
    record_string(crash, "message", thrown->message);
    record_send(crash);
    stack_send(&thrown->stack);
    return true;
}

static void send_signal(int number, const siginfo_t *info, void *context)
{
    struct record crash;
    record_begin(&crash, "crash");
    record_string(&crash, "signal", signal_name(number));
    if (number == SIGABRT && capture_send_exception(&crash))
        return;
    struct fault_site site = fault_site_of(number, info, context);
    record_string(&crash, "kind", "signal");
    record_fault_site(&crash, &site);
    record_send(&crash);
    stack_send_interrupted(context, &site);
}

static void run_drivers_abort_handler(siginfo_t *info, void *context)
{
    struct sigaction action = drivers_abort_action;
    if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN)
        return;
    if (action.sa_flags & SA_SIGINFO)
        action.sa_sigaction(SIGABRT, info, context);
    else
        action.sa_handler(SIGABRT);
}

static void on_fatal_signal(int number, siginfo_t *info, void *context)
{
    if (number == SIGABRT)
        run_drivers_abort_handler(info, context);
    if (capture_is_active()) {
        capture_claim_death();
        send_signal(number, info, context);
    }
    real_sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    raise(number);
}

/* After a hang the thread stays here: returning would interrupt its wait, and the hang would seem
 * to end. */
static void on_stack_request(int number, siginfo_t *info, void *context)
{
    (void)number;
    int drivers_errno = errno;
    stack_send_interrupted(context, NULL);
    if (info->si_code != STACK_SAMPLE_CODE)
        wait_for_the_end();
    errno = drivers_errno;
}

static int handle(int number, void (*handler)(int, siginfo_t *, void *), struct sigaction *previous)
{
    struct sigaction action = {.sa_sigaction = handler,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
    return real_sigaction(number, &action, previous);
}

/* A driver may handle faults itself, but a death must still pass through our handler. So the
 * default action means ours; and a handler for SIGABRT, such as LLVM's, is called by ours, because
 * abort() does not raise the signal to a handler twice. */
INTERPOSED int sigaction(int number, const struct sigaction *wanted, struct sigaction *previous)
{
    if (!capture_is_active() || !signal_is_fatal(number))
        return real_sigaction(number, wanted, previous);
    if (number == SIGABRT) {
        struct sigaction current = drivers_abort_action;
        if (wanted)
            drivers_abort_action = *wanted;
        if (previous)
            *previous = current;
        return 0;
    }
    if (wanted && wanted->sa_handler == SIG_DFL)
        return handle(number, on_fatal_signal, previous);
    return real_sigaction(number, wanted, previous);
}

INTERPOSED sighandler_t signal(int number, sighandler_t handler)
{
    struct sigaction previous;
    struct sigaction wanted = {.sa_handler = handler, .sa_flags = SA_RESTART};
    if (sigaction(number, &wanted, &previous) != 0)
        return SIG_ERR;
    /* Ours takes three arguments, so it must not come back through this function. */
    return previous.sa_sigaction == on_fatal_signal ? SIG_DFL : previous.sa_handler;
}

void capture_begin(void)
{
    /* These allocate at their first use, which must not be in a handler. */
    struct stack warm_up;
    stack_of_caller(&warm_up);
    os_own_path();
    masks_prepare();

    worker_pid = getpid();
    thread_add_signal_stack();
    for (int number = 1; number < NSIG; number++)
        if (signal_is_fatal(number))
            handle(number, on_fatal_signal, NULL);
    handle(STACK_REQUEST_SIGNAL, on_stack_request, NULL);
    exits_begin();
}
