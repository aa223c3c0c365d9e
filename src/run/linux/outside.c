#include "run/linux/outside.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include "formats/sections.h"
#include "os/host.h"

#define BLOCK_BYTES (64 * 1024)
#define SECONDS_TO_DRAIN 2

static struct {
    int ends[2], destination;
    pthread_t thread;
    bool exists, takes_output;
    atomic_bool is_busy, is_over;
} relay;

static bool is_unseen(const struct journal_launch *launch)
{
    if (launch->obstacle)
        return true;
    AUTO_FREE char *path = format("%.*s", (int)sizeof launch->path, launch->path);
    AUTO_SECTIONS struct sections sections = sections_open(path);
    return sections_named(&sections, ".go.buildinfo").length > 0;
}

long long outside_file_position(void)
{
    struct stat status;
    if (fstat(STDERR_FILENO, &status) != 0 || !S_ISREG(status.st_mode))
        return -1;
    return fcntl(STDERR_FILENO, F_GETFL) & O_APPEND ? status.st_size
                                                    : lseek(STDERR_FILENO, 0, SEEK_CUR);
}

void outside_read_file(struct journal *journal, long long start)
{
    struct large_file file;
    if (start < 0 || !is_unseen(&journal->main_launch) ||
        !os_open_large_file("/proc/self/fd/2", &file))
        return;
    printed_add_file(&journal->printed, &file, (uint64_t)start, (uint64_t)outside_file_position());
    os_close_large_file(&file);
}

static bool pass_on(const char *bytes, size_t count)
{
    while (count) {
        poll(&(struct pollfd){.fd = relay.destination, .events = POLLOUT}, 1, -1);
        ssize_t written = write(relay.destination, bytes, count);
        if (written < 0 && errno != EAGAIN)
            return false;
        bytes += written > 0 ? written : 0;
        count -= written > 0 ? (size_t)written : 0;
    }
    return true;
}

/* When the reader leaves, so does the relay, and the program finds its pipe broken. */
static void *run_relay(void *printed)
{
    static char block[BLOCK_BYTES];
    struct printer printer = {0};
    struct pollfd ends[] = {{.fd = relay.ends[0], .events = POLLIN}, {.fd = relay.destination}};
    for (bool goes_on = true; goes_on; relay.is_busy = false) {
        if (poll(ends, COUNT_OF(ends), -1) < 0)
            continue;
        relay.is_busy = true;
        ssize_t count = ends[1].revents ? 0 : read(relay.ends[0], block, sizeof block);
        goes_on = count > 0 && pass_on(block, (size_t)count);
        printer.time = (long long)(os_now() * 1000);
        printed_add(printed, &printer, block, count > 0 ? (size_t)count : 0);
        relay.is_over = !goes_on;
    }
    close(relay.ends[0]);
    close(relay.destination);
    return NULL;
}

void outside_begin_relay(struct journal *journal)
{
    struct stat errors, output;
    if (fstat(STDERR_FILENO, &errors) != 0 || !S_ISFIFO(errors.st_mode) ||
        !is_unseen(&journal->main_launch) || pipe2(relay.ends, O_CLOEXEC) != 0)
        return;
    /* Streams that share a pipe keep their order only if they share the relay. */
    relay.takes_output = fstat(STDOUT_FILENO, &output) == 0 && output.st_ino == errors.st_ino &&
                         output.st_dev == errors.st_dev;
    fcntl(relay.ends[1], F_SETFL, fcntl(STDERR_FILENO, F_GETFL));
    relay.destination = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    relay.exists = relay.destination >= 0 &&
                   pthread_create(&relay.thread, NULL, run_relay, &journal->printed) == 0;
    if (!relay.exists)
        close(relay.destination);
}

void outside_take_relay(bool is_program)
{
    if (!relay.exists)
        return;
    if (is_program)
        dup2(relay.ends[1], STDERR_FILENO);
    if (is_program && relay.takes_output)
        dup2(relay.ends[1], STDOUT_FILENO);
    close(relay.ends[1]);
}

bool outside_drain_relay(void)
{
    double limit = os_now() + SECONDS_TO_DRAIN;
    while (relay.exists && !relay.is_over && os_now() < limit &&
           (poll(&(struct pollfd){.fd = relay.ends[0], .events = POLLIN}, 1, 0) || relay.is_busy))
        usleep(200);
    return !relay.exists || relay.is_over;
}

void outside_end_relay(void)
{
    if (relay.exists)
        pthread_join(relay.thread, NULL);
}
