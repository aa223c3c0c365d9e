/* What `doctor run` and the processes that it watches agree on.
 *
 * One file in memory holds the preloaded library and, at JOURNAL_OFFSET, the journal. Each process
 * maps the journal as it starts, so it keeps no descriptor and never waits for doctor.
 *
 * An entry tells how one process ended, in lines of JSON. "frame" and "stack-end" are those of
 * os/capture.h, and belong to the "crash" or "exception" before them.
 *   crash       pid, process, directory, thread, thread_name, and either status or signal_number,
 *               with address?, overflow?, sender?
 *   exception   type (mangled), message, thrower (a thread), handling?, age_ms
 *   last-words  text: the message of a failed assertion
 *   log         text: what ggml logged last as errors; age_ms
 *   unloadable  path, error
 *   library     path
 *   variable    name, value: of those that decide what the process loads */
#pragma once

#include <limits.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#define JOURNAL_OFFSET (1 << 20)
#define JOURNAL_ENTRIES 128
#define JOURNAL_LAUNCHES 64

struct journal_entry {
    atomic_uint order; /* counts from 1; 0 marks a free entry */
    atomic_uint length;
    atomic_bool provisional; /* the program's own handler has the signal, and may yet recover */
    char text[127 * 1024];
};

/* Why the library cannot enter a program. */
enum obstacle {
    OBSTACLE_NONE,
    OBSTACLE_STATIC,
    OBSTACLE_SETUID,
    OBSTACLE_FOREIGN,     /* another processor, word size or C library */
    OBSTACLE_UNREACHABLE, /* the library's file cannot be opened */
    OBSTACLE_ENVIRONMENT, /* it was started without LD_PRELOAD */
};

/* An exec. The library sets `started`, so without an obstacle its absence means that the dynamic
 * linker refused the program. */
struct journal_launch {
    atomic_int pid;
    atomic_bool started;
    enum obstacle obstacle;
    char path[PATH_MAX];
    char library_path[PATH_MAX]; /* its LD_LIBRARY_PATH, if a watched process started it */
};

struct journal {
    int main_pid;
    atomic_uint entries_begun;
    struct journal_launch main_launch;
    struct journal_launch launches[JOURNAL_LAUNCHES];
    struct journal_entry entries[JOURNAL_ENTRIES];
};

/* Both sides use these, which are safe after vfork(). */

/* Where this process notes its launch. Others may share the place. */
struct journal_launch *launch_of(struct journal *journal, int pid);

/* Describes running `file`, which is sought as execvp() does if `search` is set. `library` is the
 * path of the preloaded library. */
void launch_describe(struct journal_launch *launch, const char *file, bool search,
                     const char *library);

/* Whether naming the library in LD_PRELOAD would make the dynamic linker complain. */
bool obstacle_forbids_preloading(enum obstacle obstacle);
