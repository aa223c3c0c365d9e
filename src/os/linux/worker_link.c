#include "os/linux/worker_link.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "os/process.h"

const char *signal_name(int number)
{
#define NAMED(signal) [signal] = #signal
    static const char *const names[] = {
        NAMED(SIGHUP),  NAMED(SIGINT),  NAMED(SIGQUIT), NAMED(SIGILL),  NAMED(SIGTRAP),
        NAMED(SIGABRT), NAMED(SIGBUS),  NAMED(SIGFPE),  NAMED(SIGKILL), NAMED(SIGUSR1),
        NAMED(SIGSEGV), NAMED(SIGUSR2), NAMED(SIGPIPE), NAMED(SIGALRM), NAMED(SIGTERM),
        NAMED(SIGXCPU), NAMED(SIGXFSZ), NAMED(SIGSYS),
    };
    return number > 0 && (size_t)number < COUNT_OF(names) ? names[number] : NULL;
}

static bool adopt_pipe(int descriptor)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 && S_ISFIFO(status.st_mode) &&
           fcntl(descriptor, F_SETFD, FD_CLOEXEC) == 0;
}

bool os_worker_begin(void)
{
    if (!adopt_pipe(WORKER_REQUEST_FD) || !adopt_pipe(WORKER_RECORD_FD))
        return false;
    /* A parent that died before this call is noticed at the first write, by SIGPIPE. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* A limit of 0 still feeds a core handler such as apport; the kernel takes 1 to mean never. */
    if (setrlimit(RLIMIT_CORE, &(struct rlimit){1, 1}) != 0)
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    /* A driver's last words must not die in a buffer. */
    setvbuf(stdout, NULL, _IONBF, 0);
    return true;
}

char *os_worker_receive(void)
{
    /* The parent sends a request only after the answer to the one before. */
    AUTO_TEXT struct text line = {0};
    while (!ends_with(text_view(&line), "\n")) {
        char chunk[4096];
        ssize_t got = TEMP_FAILURE_RETRY(read(WORKER_REQUEST_FD, chunk, sizeof chunk));
        if (got <= 0)
            return NULL;
        text_add_bytes(&line, chunk, (size_t)got);
    }
    return text_take(&line);
}

void os_worker_send(const char *bytes, size_t length)
{
    while (length) {
        ssize_t written = TEMP_FAILURE_RETRY(write(WORKER_RECORD_FD, bytes, length));
        if (written < 0)
            return;
        bytes += written;
        length -= (size_t)written;
    }
}

void os_worker_exit(int status)
{
    for (;;)
        syscall(SYS_exit_group, status);
}
