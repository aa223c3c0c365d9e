/* Fatal signals, and the request for stacks after a hang. */
#include <dlfcn.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include "base/memory.h"
#include "os/capture.h"
#include "os/host.h"
#include "os/linux/capture/internal.h"
#include "os/linux/worker_link.h"

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGSYS};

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

static uintptr_t interrupted_address(const ucontext_t *context)
{
#if defined(__x86_64__)
    return (uintptr_t)context->uc_mcontext.gregs[REG_RIP];
#elif defined(__aarch64__)
    return context->uc_mcontext.pc;
#else
    (void)context;
    return UINTPTR_MAX;
#endif
}

static void send_signal(int number, const siginfo_t *info, void *context)
{
    struct record crash;
    record_begin(&crash, "crash");
    record_string(&crash, "signal", signal_name(number));
    if (number == SIGABRT && capture_send_exception(&crash))
        return;
    uintptr_t address = (uintptr_t)info->si_addr;
    bool bad_access =
        (number == SIGSEGV || number == SIGBUS) && info->si_code > 0 && info->si_code != SI_KERNEL;
    bool jumped_wild = bad_access && address == interrupted_address(context);
    record_string(&crash, "kind", "signal");
    if (bad_access)
        record_address(&crash, "address", address);
    if (bad_access && !jumped_wild && stack_ran_out(context, address))
        record_true(&crash, "overflow");
    record_send(&crash);
    stack_send_interrupted(context, jumped_wild);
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

/* The thread stays here: returning would interrupt its wait, and the hang would seem to end. */
static void on_stack_request(int number, siginfo_t *info, void *context)
{
    (void)number, (void)info;
    stack_send_interrupted(context, false);
    wait_for_the_end();
}

static int handle(int number, void (*handler)(int, siginfo_t *, void *), struct sigaction *previous)
{
    struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    return real_sigaction(number, &action, previous);
}

static bool is_fatal(int number)
{
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        if (fatal_signals[i] == number)
            return true;
    return false;
}

/* A driver may handle faults itself, but a death must still pass through our handler. So the
 * default action means ours; and a handler for SIGABRT, such as LLVM's, is called by ours, because
 * abort() does not raise the signal to a handler twice. */
INTERPOSED int sigaction(int number, const struct sigaction *wanted, struct sigaction *previous)
{
    if (!capture_is_active() || !is_fatal(number))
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

void os_capture_begin(void)
{
    /* These allocate at their first use, which must not be in a handler. */
    struct stack warm_up;
    stack_of_caller(&warm_up);
    os_own_path();
    threads_prepare();

    worker_pid = getpid();
    thread_add_signal_stack();
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        handle(fatal_signals[i], on_fatal_signal, NULL);
    handle(STACK_REQUEST_SIGNAL, on_stack_request, NULL);
    exits_begin();
}
