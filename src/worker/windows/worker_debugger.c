#include "worker/windows/worker_debugger.h"

#include <errno.h>
#include <string.h>

#include "crash/windows/debugger.h"
#include "crash/windows/watched.h"

#define WALK_MILLISECONDS 10000
#define LAST_EVENT_MILLISECONDS 5000

struct worker_debugger {
    SRWLOCK lock; /* over `debugger` */
    SRWLOCK records_lock;
    json_t *threads;
    struct debugger debugger;
    struct text records;
    LONG owners;
    struct spawn spawn;
    HANDLE started, process, thread;
    int start_error;
};

/* Takes over `record`. The first line end closes whatever the worker left unfinished. */
static void add_record(struct worker_debugger *self, const char *event, long long thread,
                       json_t *record)
{
    set_string(record, "event", event);
    set_integer(record, "thread", thread);
    AUTO_FREE char *line = json_dumps(record, JSON_COMPACT);
    AcquireSRWLockExclusive(&self->records_lock);
    text_addf(&self->records, "\n%s\n", line);
    ReleaseSRWLockExclusive(&self->records_lock);
    json_decref(record);
}

static bool is_own(const struct worker_debugger *self, const json_t *frame)
{
    const struct module *program = self->debugger.processes->debuggee.modules;
    return program && string_is(frame, "module", program->path);
}

static void add_stack(struct worker_debugger *self, long long thread, const json_t *frames)
{
    FOR_EACH (frame, frames) {
        json_t *record = json_copy(frame);
        set_flag(record, "own", is_own(self, frame));
        add_record(self, "frame", thread, record);
    }
    add_record(self, "stack-end", thread, json_object());
}

static void take_death(json_t *death, void *context)
{
    struct worker_debugger *self = context;
    long long thread = get_integer(death, "thread");
    /* It was killed, or left by os_worker_exit(). */
    if (!thread || (has(death, "status") && is_own(self, json_array_get(get(death, "frames"), 0))))
        return;
    bool threw = has(death, "exception.handling") &&
                 (has(death, "status") || string_is(death, "signal", "SIGABRT"));
    const json_t *source = threw ? get(death, "exception") : death;
    json_t *crash = json_object();
    set_string(crash, "kind", threw ? "exception" : has(death, "status") ? "exit" : "signal");
    set_from(crash, "status", death);
    set_from(crash, "signal", death);
    set_from(crash, "code", death);
    set_from(crash, "fault", death);
    set_from(crash, "type", source);
    set_from(crash, "message", source);
    add_record(self, "crash", thread, crash);
    add_stack(self, thread, get(source, "frames"));
}

static DWORD WINAPI debug_worker(void *context)
{
    struct worker_debugger *self = context;
    struct spawn debugged = self->spawn;
    debugged.flags |= DEBUG_ONLY_THIS_PROCESS;
    self->process = spawn_process(&debugged);
    bool is_debugged = self->process != NULL;
    if (!is_debugged)
        self->process = spawn_process(&self->spawn);
    self->start_error = errno;
    SetEvent(self->started);
    DEBUG_EVENT event;
    while (is_debugged && WaitForDebugEvent(&event, INFINITE)) {
        AcquireSRWLockExclusive(&self->lock);
        debugger_handle(&self->debugger, &event);
        ReleaseSRWLockExclusive(&self->lock);
        is_debugged = event.dwDebugEventCode != EXIT_PROCESS_DEBUG_EVENT;
    }
    worker_debugger_release(self);
    return 0;
}

struct worker_debugger *worker_debugger_start(const struct spawn *spawn, HANDLE *process_ret)
{
    struct worker_debugger *self = must_alloc(1, sizeof *self);
    self->debugger =
        (struct debugger){.take_death = take_death, .context = self, .is_worker = true};
    self->owners = 2;
    self->spawn = *spawn;
    self->started = CreateEventW(NULL, FALSE, FALSE, NULL);
    self->thread = self->started ? CreateThread(NULL, 0, debug_worker, self, 0, NULL) : NULL;
    if (!self->thread) {
        self->owners = 1;
        *process_ret = spawn_process(spawn);
        return self;
    }
    WaitForSingleObject(self->started, INFINITE);
    *process_ret = self->process;
    errno = self->start_error;
    return self;
}

void worker_debugger_finish(struct worker_debugger *self)
{
    if (self->thread)
        WaitForSingleObject(self->thread, LAST_EVENT_MILLISECONDS);
}

size_t worker_debugger_read(struct worker_debugger *self, char *buffer, size_t size)
{
    AcquireSRWLockExclusive(&self->records_lock);
    size_t length = self->records.length < size ? self->records.length : size;
    if (length) {
        memcpy(buffer, self->records.data, length);
        text_drop_front(&self->records, length);
    }
    ReleaseSRWLockExclusive(&self->records_lock);
    return length;
}

static DWORD WINAPI walk_threads(void *context)
{
    struct worker_debugger *self = context;
    AcquireSRWLockExclusive(&self->lock);
    json_t *threads = debugger_threads(&self->debugger);
    FOR_EACH (thread, threads) {
        add_stack(self, get_integer(thread, "id"), get(thread, "frames"));
        json_object_del(thread, "frames");
    }
    json_decref(self->threads);
    self->threads = threads;
    ReleaseSRWLockExclusive(&self->lock);
    worker_debugger_release(self);
    return 0;
}

/* Asking for the registers of a thread that is stuck in a kernel driver may never return. */
json_t *worker_debugger_request_stacks(struct worker_debugger *self)
{
    InterlockedIncrement(&self->owners);
    AUTO_HANDLE HANDLE walker = CreateThread(NULL, 0, walk_threads, self, 0, NULL);
    if (!walker)
        InterlockedDecrement(&self->owners);
    bool is_done = walker && WaitForSingleObject(walker, WALK_MILLISECONDS) == WAIT_OBJECT_0;
    return is_done ? json_incref(self->threads) : json_array();
}

void worker_debugger_release(struct worker_debugger *self)
{
    if (!self || InterlockedDecrement(&self->owners))
        return;
    win32_close(&self->started);
    win32_close(&self->thread);
    json_decref(self->threads);
    text_release(&self->records);
    free(self);
}
