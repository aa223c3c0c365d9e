/* Fatal signals. Our handler stays in front, and the program sees only the actions that it set: Go
 * and others behave differently when they find a handler there before them. */
#undef _FORTIFY_SOURCE /* it would rename longjmp() */
#include <errno.h>
#include <setjmp.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "preload/preload.h"

/* A handler may end the process unseen, as Go's does, so a fault is written down before it runs. A
 * program that has recovered this often uses faults in its work, and is spared the cost. */
#define MOST_RECOVERIES 16
#define STACK_FOR_AN_ENTRY ((uintptr_t)12 * 1024)
#define MIRRORED_FLAGS (SA_ONSTACK | SA_NODEFER | SA_RESTART)

int __sigaction(int number, const struct sigaction *wanted, struct sigaction *previous);
_Noreturn void __longjmp_chk(sigjmp_buf place, int value);

DISPLACES(sigaction);
DISPLACES(signal);
DISPLACES(__sysv_signal);
DISPLACES(longjmp);
DISPLACES(_longjmp);
DISPLACES(siglongjmp);
DISPLACES(__longjmp_chk);

static struct sigaction programs_actions[NSIG];
static atomic_uint recoveries;

/* The fault whose handler this thread is in. */
static _Thread_local struct {
    struct ending ending;
    struct journal_entry *entry;
} fault;

static void on_fatal_signal(int number, siginfo_t *info, void *context);

static bool is_handler(const struct sigaction *action)
{
    return action->sa_handler != SIG_DFL && action->sa_handler != SIG_IGN;
}

static int install(int number, const struct sigaction *wanted)
{
    programs_actions[number] = *wanted;
    /* Handlers of these two do a debugger's or a sandbox's work, and ours would disturb it. */
    if (wanted->sa_handler == SIG_IGN ||
        (is_handler(wanted) && (number == SIGTRAP || number == SIGSYS)))
        return __sigaction(number, wanted, NULL);
    struct sigaction ours = {.sa_sigaction = on_fatal_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    if (is_handler(wanted)) {
        ours.sa_mask = wanted->sa_mask;
        ours.sa_flags = SA_SIGINFO | (wanted->sa_flags & MIRRORED_FLAGS);
    }
    return __sigaction(number, &ours, NULL);
}

bool fault_record_if_any(void)
{
    if (!fault.ending.number)
        return false;
    if (!fault.entry)
        fault.entry = entry_write(&fault.ending, NULL, true);
    return true;
}

void fault_forget(void)
{
    if (!fault.ending.number)
        return;
    if (fault.entry && fault.entry->provisional && capture_is_active())
        entry_withdraw(fault.entry);
    fault.ending.number = 0;
    fault.entry = NULL;
    if (recoveries < MOST_RECOVERIES)
        recoveries++;
}

static struct ending ending_by(int number, const siginfo_t *info, const ucontext_t *context)
{
    bool was_sent = info->si_code <= 0 && info->si_pid != getpid();
    return (struct ending){.number = number,
                           .sender = was_sent ? info->si_pid : 0,
                           .site = fault_site_of(number, info, context)};
}

static void die(int number, siginfo_t *info, ucontext_t *context)
{
    static atomic_long first_thread;
    long self = syscall(SYS_gettid);
    long nobody = 0;
    if (capture_is_active()) {
        /* The first thread to fail must finish its entry. If it cannot, this one ends the wait. */
        if (!atomic_compare_exchange_strong(&first_thread, &nobody, self) && nobody != self)
            sleep(2);
        struct ending ending = ending_by(number, info, context);
        if (!fault_record_if_any())
            entry_write(&ending, context, false);
        else if (fault.entry)
            fault.entry->provisional = false;
    }
    /* It arrives as this handler returns, so a core file shows the fault itself. */
    __sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    if (syscall(SYS_rt_tgsigqueueinfo, getpid(), self, number, info) != 0)
        raise(number);
}

static bool has_room_for_an_entry(const ucontext_t *context)
{
    uintptr_t left = (uintptr_t)__builtin_frame_address(0) - (uintptr_t)context->uc_stack.ss_sp;
    return left >= context->uc_stack.ss_size || left >= STACK_FOR_AN_ENTRY;
}

static void on_fatal_signal(int number, siginfo_t *info, void *context)
{
    walk_abandon();
    int cause = errno;
    struct sigaction action = programs_actions[number];
    if (!is_handler(&action)) {
        die(number, info, context);
        return;
    }
    bool is_first = !fault.ending.number && capture_is_active();
    if (is_first) {
        fault.ending = ending_by(number, info, context);
        if ((recoveries < MOST_RECOVERIES || number == SIGABRT) && has_room_for_an_entry(context))
            fault.entry = entry_write(&fault.ending, context, true);
    }
    if ((unsigned)action.sa_flags & SA_RESETHAND)
        sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    errno = cause;
    if (action.sa_flags & SA_SIGINFO)
        action.sa_sigaction(number, info, context);
    else
        action.sa_handler(number);
    if (is_first)
        fault_forget();
}

INTERPOSED int sigaction(int number, const struct sigaction *wanted, struct sigaction *previous)
{
    if (journal && signal_asks_to_stop(number))
        return stops_set_action(number, wanted, previous, NEXT(sigaction));
    if (!journal || !signal_is_fatal(number))
        return NEXT(sigaction)(number, wanted, previous);
    struct sigaction current;
    int result = __sigaction(number, NULL, &current);
    if (current.sa_sigaction == on_fatal_signal)
        current = programs_actions[number];
    /* A program can learn of our handler by a system call, and put it back. */
    if (wanted && wanted->sa_sigaction == on_fatal_signal)
        wanted = &programs_actions[number];
    /* A child of vfork() shares our memory, and must not change what its parent wants. */
    if (wanted)
        result = capture_is_active() ? install(number, wanted) : __sigaction(number, wanted, NULL);
    if (previous)
        *previous = current;
    return result;
}

static sighandler_t set_handler(int number, sighandler_t handler, unsigned flags)
{
    struct sigaction previous;
    struct sigaction wanted = {.sa_handler = handler, .sa_flags = (int)flags};
    return sigaction(number, &wanted, &previous) == 0 ? previous.sa_handler : SIG_ERR;
}

static bool is_watched(int number)
{
    return signal_is_fatal(number) || signal_asks_to_stop(number);
}

INTERPOSED sighandler_t signal(int number, sighandler_t handler)
{
    return is_watched(number) ? set_handler(number, handler, SA_RESTART)
                              : NEXT(signal)(number, handler);
}

/* What signal() means in a program that is compiled as strict C. */
INTERPOSED sighandler_t __sysv_signal(int number, sighandler_t handler)
{
    return is_watched(number) ? set_handler(number, handler, SA_RESETHAND | SA_NODEFER)
                              : NEXT(__sysv_signal)(number, handler);
}

/* A jump out of a handler is a recovery. */
#define FORGETS_FAULT(jump)                                                                        \
    INTERPOSED void jump(sigjmp_buf place, int value)                                              \
    {                                                                                              \
        fault_forget();                                                                            \
        NEXT(jump)(place, value);                                                                  \
        __builtin_unreachable();                                                                   \
    }

FORGETS_FAULT(longjmp)
FORGETS_FAULT(_longjmp)
FORGETS_FAULT(siglongjmp)
FORGETS_FAULT(__longjmp_chk)

void signals_begin(void)
{
    (void)NEXT(sigaction), (void)NEXT(signal), (void)NEXT(__sysv_signal);
    (void)NEXT(longjmp), (void)NEXT(_longjmp), (void)NEXT(siglongjmp), (void)NEXT(__longjmp_chk);
    /* Not from thread_add_signal_stack(), whose mmap() may be a sanitizer's, which is not ready. */
    static char main_signal_stack[256 * 1024];
    syscall(SYS_sigaltstack,
            &(stack_t){.ss_sp = main_signal_stack, .ss_size = sizeof main_signal_stack}, NULL);
    struct sigaction inherited;
    for (int number = 1; number < NSIG; number++)
        if (signal_is_fatal(number) && __sigaction(number, NULL, &inherited) == 0)
            install(number, &inherited);
}
