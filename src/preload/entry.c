/* Writing an entry of the journal. */
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "preload/preload.h"

/* Exits cannot take these, so that a script's many commands leave room for a crash. */
#define KEPT_FOR_CRASHES (JOURNAL_ENTRIES / 2)

/* A signal stack may be tiny, so the large things of each entry are here. */
static struct workspace {
    struct record record;
    struct walk walk;
    char directory[PATH_MAX];
} workspaces[JOURNAL_ENTRIES];

static _Thread_local struct journal_entry *being_written;

void capture_deliver(const char *bytes, size_t length)
{
    struct journal_entry *entry = being_written;
    size_t used = entry ? entry->length : SIZE_MAX;
    if (used > sizeof entry->text || length > sizeof entry->text - used)
        return;
    memcpy(entry->text + used, bytes, length);
    entry->length = (unsigned)(used + length);
}

/* Limits are the program's own affair. */
void capture_thread_failed(uintptr_t function, int cause)
{
    (void)function, (void)cause;
}

const char *capture_program_path(void)
{
    static char path[PATH_MAX];
    /* Not /proc/self, which has no program once the main thread has left. */
    if (!*path && readlink("/proc/thread-self/exe", path, sizeof path - 1) < 0)
        return "[program]";
    return path;
}

/* When exits have filled their share, the oldest gives way: the last ones explain a failure. */
static struct journal_entry *claim_entry(bool is_crash)
{
    unsigned order = ++journal->entries_begun;
    size_t first = is_crash ? 0 : KEPT_FOR_CRASHES;
    struct journal_entry *oldest = &journal->entries[KEPT_FOR_CRASHES];
    for (size_t i = first; i < (is_crash ? KEPT_FOR_CRASHES : JOURNAL_ENTRIES); i++) {
        unsigned unused = 0;
        if (atomic_compare_exchange_strong(&journal->entries[i].order, &unused, order))
            return &journal->entries[i];
    }
    for (size_t i = KEPT_FOR_CRASHES; i < JOURNAL_ENTRIES; i++)
        if (journal->entries[i].order < oldest->order)
            oldest = &journal->entries[i];
    unsigned old_order = oldest->order;
    return atomic_compare_exchange_strong(&oldest->order, &old_order, order) ? oldest : NULL;
}

void entry_withdraw(struct journal_entry *entry)
{
    entry->length = 0;
    entry->order = 0;
}

void stack_send_with(struct record *scratch, const struct stack *stack)
{
    for (size_t i = 0; i < stack->count && i < MOST_FRAMES; i++) {
        record_frame(scratch, stack->addresses[i]);
        record_send(scratch);
    }
    record_begin(scratch, "stack-end");
    record_send(scratch);
}

static void send_ending(struct workspace *space, const struct ending *ending)
{
    struct record *record = &space->record;
    char thread_name[17] = "";
    prctl(PR_GET_NAME, thread_name);
    record_begin(record, "crash");
    record_integer(record, "pid", getpid());
    record_string(record, "thread_name", thread_name);
    if (ending->number)
        record_integer(record, "signal_number", ending->number);
    else
        record_integer(record, "status", ending->status);
    if (ending->sender)
        record_integer(record, "sender", ending->sender);
    record_fault_site(record, &ending->site);
    record_integer(record, "time", milliseconds_now());
    work_describe(record);
    record_string(record, "process", capture_program_path());
    if (getcwd(space->directory, sizeof space->directory))
        record_string(record, "directory", space->directory);
    record_send(record);
}

static int send_library(struct dl_phdr_info *library, size_t size, void *record)
{
    (void)size;
    if (strchr(library->dlpi_name, '/') && strcmp(library->dlpi_name, library_path()) != 0) {
        record_begin(record, "library");
        record_string(record, "path", library->dlpi_name);
        record_send(record);
    }
    return 0;
}

struct journal_entry *entry_write(const struct ending *ending, ucontext_t *context,
                                  bool provisional)
{
    struct journal_entry *entry = claim_entry(ending->number != 0);
    if (!entry)
        return NULL;
    struct workspace *space = &workspaces[entry - journal->entries];
    struct journal_entry *interrupted = being_written;
    entry->length = 0;
    entry->provisional = provisional;
    being_written = entry;
    send_ending(space, ending);
    walk_stack(&space->walk, ending->number ? &ending->site : NULL, context);
    /* abort() ends the process whatever its handler does. */
    if (space->walk.abort_caller_low)
        entry->provisional = false;
    stack_send_with(&space->record, &space->walk.stack);
    throws_send(&space->record);
    ggml_send(&space->record, &space->walk);
    files_send(&space->record);
    invocation_send(&space->record);
    dl_iterate_phdr(send_library, &space->record);
    being_written = interrupted;
    return entry;
}
