/* Drivers that end the process. Catching the call itself, and not only its exit handlers, keeps a
 * driver's destructors from crashing or hanging first. */
#include <dlfcn.h>
#include <stdlib.h>
#include <unistd.h>

#include "crash/linux/capture/internal.h"
#include "os/process.h"

/* Inlined, so that the stack starts at whoever called the wrapper. */
static inline __attribute__((always_inline)) void report_exit(int status)
{
    if (!capture_is_active())
        return;
    capture_claim_death();
    struct record crash;
    record_begin(&crash, "crash");
    record_integer(&crash, "status", status);
    if (!capture_send_exception(&crash)) {
        struct stack stack;
        stack_of_caller(&stack);
        record_string(&crash, "kind", "exit");
        record_send(&crash);
        stack_send(&stack);
    }
    os_worker_exit(status);
}

static _Noreturn void forward(const char *name, int status)
{
    void (*real)(int) = dlsym(RTLD_NEXT, name);
    if (real)
        real(status);
    os_worker_exit(status);
}

INTERPOSED void exit(int status)
{
    report_exit(status);
    forward("exit", status);
}

INTERPOSED void quick_exit(int status)
{
    report_exit(status);
    forward("quick_exit", status);
}

INTERPOSED void _exit(int status)
{
    report_exit(status);
    os_worker_exit(status);
}

INTERPOSED void _Exit(int status)
{
    report_exit(status);
    os_worker_exit(status);
}

static void on_exit_inside_libc(int status, void *unused)
{
    (void)unused;
    report_exit(status);
}

void exits_begin(void)
{
    on_exit(on_exit_inside_libc, NULL);
}
