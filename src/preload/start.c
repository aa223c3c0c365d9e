/* Joining the journal. The library is initialised before all others, even the C library, since
 * their constructors can crash too; so getenv() does not work yet, nor does the heap. */
#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "preload/preload.h"

int __register_atfork(void (*prepare)(void), void (*parent)(void), void (*child)(void),
                      void *owner);

struct journal *journal;
int own_pid;

void *next_function(void **cache, const char *name)
{
    if (!*cache)
        *cache = dlsym(RTLD_NEXT, name);
    return *cache;
}

bool capture_is_active(void)
{
    return own_pid && own_pid == getpid();
}

const char *library_path(void)
{
    static const char *path;
    Dl_info self;
    if (!path && dladdr(&journal, &self))
        path = self.dli_fname;
    return path ? path : "";
}

long milliseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* By system calls, because a sanitizer's wrappers are not ready. */
static struct journal *map_journal(void)
{
    long file = syscall(SYS_openat, AT_FDCWD, library_path(), O_RDWR | O_CLOEXEC);
    if (file < 0)
        return NULL;
    void *memory = (void *)syscall(SYS_mmap, NULL, sizeof *journal, PROT_READ | PROT_WRITE,
                                   MAP_SHARED, file, (long)JOURNAL_OFFSET);
    syscall(SYS_close, file);
    if (memory == MAP_FAILED)
        return NULL;
    syscall(SYS_madvise, memory, sizeof *journal, MADV_DONTDUMP);
    return memory;
}

static void after_fork(void)
{
    own_pid = getpid();
    throws_forget();
    work_begin();
}

__attribute__((constructor)) static void begin(int count, char **arguments, char **environment)
{
    (void)count;
    int cause = errno;
    journal = map_journal();
    environment_begin(environment);
    exec_begin();
    kills_begin();
    files_begin(arguments);
    if (journal) {
        own_pid = getpid();
        struct journal_launch *launch = launch_of(journal, own_pid);
        if (launch->pid == own_pid)
            launch->started = true;
        output_begin(launch->pid == own_pid && launch->output_goes_to_errors);
        invocation_begin(arguments);
        work_begin();
        __register_atfork(NULL, NULL, after_fork, NULL);
        walk_begin();
        throws_begin();
        signals_begin();
        exits_begin();
        keeper_tell(NOTICE_STARTED, own_pid);
    }
    errno = cause;
}
