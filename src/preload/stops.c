/* Requests to stop that a watched process handles itself. A server then exits with 0, and doctor
 * knows of the request only if it went through doctor. */
#include <unistd.h>

#include "preload/preload.h"

static struct sigaction programs_actions[SIGTERM + 1];

bool signal_asks_to_stop(int number)
{
    return number == SIGHUP || number == SIGINT || number == SIGQUIT || number == SIGTERM;
}

/* A script may end the server that it started as part of its work. */
static bool is_from_outside(const siginfo_t *info)
{
    return info->si_pid != getpid() && info->si_pid != getppid() &&
           info->si_pid != journal->main_pid;
}

static void on_stop_request(int number, siginfo_t *info, void *context)
{
    if (getpid() == journal->main_pid || is_from_outside(info)) {
        journal->time_of_stop_request = milliseconds_now();
        journal->stop_request = number;
    }
    struct sigaction action = programs_actions[number];
    if (action.sa_flags & SA_SIGINFO)
        action.sa_sigaction(number, info, context);
    else
        action.sa_handler(number);
}

int stops_set_action(int number, const struct sigaction *wanted, struct sigaction *previous,
                     __typeof__(sigaction) *real)
{
    struct sigaction before = programs_actions[number];
    struct sigaction ours;
    if (wanted && wanted->sa_handler != SIG_DFL && wanted->sa_handler != SIG_IGN &&
        capture_is_active()) {
        /* A program can learn of our handler by a system call, and put it back. */
        if (wanted->sa_sigaction != on_stop_request)
            programs_actions[number] = *wanted;
        ours = *wanted;
        ours.sa_sigaction = on_stop_request;
        ours.sa_flags |= SA_SIGINFO;
        wanted = &ours;
    }
    int result = real(number, wanted, previous);
    if (result == 0 && previous && previous->sa_sigaction == on_stop_request) {
        previous->sa_sigaction = before.sa_sigaction;
        previous->sa_flags &= before.sa_flags | ~SA_SIGINFO;
    }
    return result;
}
