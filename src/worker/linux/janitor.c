/* A process that sleeps until doctor dies. The kernel kills the workers then, and their children go
 * to init, so it finds those by a variable that they inherit. */
#include "worker/janitor.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/files.h"
#include "os/host.h"
#include "os/output.h"
#include "worker/linux/strays.h"

#define LARGEST_ENVIRONMENT ((size_t)8 << 20)
#define PATIENCE_SECONDS 2.0
#define PAUSE_MICROSECONDS 20000

static pid_t janitor;

const char *janitor_mark(void)
{
    static char mark[48];
    if (!*mark)
        snprintf(mark, sizeof mark, "DOCTOR_WORKER_OF=%d-%08x", getpid(), os_nonce());
    return mark;
}

static bool is_marked(const char *id)
{
    AUTO_FREE char *path = format("/proc/%s/environ", id);
    size_t length = 0;
    AUTO_FREE char *environment = os_read_file(path, LARGEST_ENVIRONMENT, &length);
    return environment && find_in_bytes(environment, length, janitor_mark());
}

static size_t kill_marked(void)
{
    size_t found = 0;
    AUTO_STRINGS struct strings ids = list_processes();
    FOR_EACH_STRING (id, ids)
        found += is_marked(id) && kill((pid_t)strtol(id, NULL, 10), SIGKILL) == 0;
    return found;
}

static _Noreturn void attend(pid_t doctor, const char *folder)
{
    /* What is aimed at doctor's group or name must miss it. */
    setpgid(0, 0);
    process_rename("janitor");
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    prctl(PR_SET_PDEATHSIG, SIGHUP);
    while (getppid() == doctor)
        sigwaitinfo(&all, NULL);

    double give_up = os_now() + PATIENCE_SECONDS;
    do
        usleep(PAUSE_MICROSECONDS);
    while (kill_marked() && os_now() < give_up);
    if (folder)
        os_remove_tree(folder);
    _exit(0);
}

void janitor_begin(const char *folder)
{
    pid_t doctor = getpid();
    janitor_mark(); /* both must have the same */
    janitor = fork();
    if (janitor == 0)
        attend(doctor, folder);
    if (janitor > 0)
        setpgid(janitor, janitor);
}

bool janitor_end(void)
{
    if (janitor <= 0)
        return false;
    kill(janitor, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(janitor, NULL, 0));
    janitor = 0;
    return true;
}
