/* What the supervisor and a worker agree on. */
#pragma once

#include <signal.h>

enum {
    WORKER_REQUEST_FD = 3,
    WORKER_RECORD_FD = 4,
};

/* A real-time signal, because LLVM takes SIGUSR1, SIGUSR2 and SIGQUIT for itself. */
#define STACK_REQUEST_SIGNAL (SIGRTMAX - 3)
/* Its si_code when the thread is to carry on afterwards. */
#define STACK_SAMPLE_CODE SI_QUEUE

/* "SIGSEGV" and so on, or null for a signal without a name. Safe in a signal handler. */
const char *signal_name(int number);
