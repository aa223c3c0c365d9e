#include "worker/linux/strays.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/files.h"
#include "os/host.h"
#include "worker/child.h"

#define PATIENCE_SECONDS 1.0

/* A shell that execs doctor can hand it children, as in `doctor > >(tee log)`. */
static struct strings inherited_children;

static bool has_children(void)
{
    siginfo_t info;
    return waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) == 0 || errno != ECHILD;
}

static bool is_child(const char *id)
{
    AUTO_FREE char *status = os_read_value("/proc/%s/stat", id);
    const char *after_name = status ? strrchr(status, ')') : NULL;
    return after_name && strlen(after_name) > 4 && strtol(after_name + 4, NULL, 10) == getpid();
}

struct strings list_processes(void)
{
    struct strings ids = {0};
    AUTO_STRINGS struct strings names = os_list_folder("/proc");
    FOR_EACH_STRING (name, names) {
        uint64_t id = 0;
        if (parse_count(name, INT32_MAX, &id))
            strings_add(&ids, name);
    }
    return ids;
}

void process_rename(const char *name)
{
    prctl(PR_SET_NAME, name);
    strncpy(program_invocation_name, name, strlen(program_invocation_name));
}

static struct strings list_children(void)
{
    struct strings children = {0};
    if (!has_children())
        return children;
    /* Not every kernel has this short cut. */
    AUTO_FREE char *listed = os_read_value("/proc/self/task/%d/children", getpid());
    AUTO_STRINGS struct strings ids = listed ? strings_split(listed, " ") : list_processes();
    FOR_EACH_STRING (id, ids)
        if (is_child(id))
            strings_add(&children, id);
    return children;
}

void strays_begin_adopting(void)
{
    inherited_children = list_children();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

/* Workers have sessions of their own, so nothing in doctor's session descends from one. */
static size_t kill_strays(void)
{
    size_t found = 0;
    AUTO_STRINGS struct strings children = list_children();
    FOR_EACH_STRING (id, children) {
        pid_t pid = (pid_t)strtol(id, NULL, 10);
        if (strings_contain(&inherited_children, id) || getsid(pid) == getsid(0))
            continue;
        kill(pid, SIGKILL);
        waitpid(pid, NULL, WNOHANG);
        found++;
    }
    return found;
}

void children_end_strays(void)
{
    /* Each death can orphan another generation. */
    double give_up = os_now() + PATIENCE_SECONDS;
    while (kill_strays() && os_now() < give_up)
        children_wait(NULL, 0, 0.005);
}
