#include "worker/child.h"

#include <errno.h>
#include <string.h>

#include "crash/windows/debugger.h"
#include "os/environment.h"
#include "os/host.h"
#include "os/windows/worker_link.h"
#include "worker/windows/worker_debugger.h"

/* Any request fits, so that sending one never waits for the worker. */
#define PIPE_CAPACITY (1 << 20)
/* What drivers print wakes nobody, so it is looked for this often. */
#define LONGEST_SLEEP_MILLISECONDS 20

struct child {
    HANDLE process, job, requests;
    HANDLE streams[2]; /* by enum child_stream; null once at their end */
    struct worker_debugger *debugger;
};

static HANDLE wake;
static const char *volatile interrupted_by;

static BOOL WINAPI note_interruption(DWORD event)
{
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        return FALSE;
    interrupted_by = event == CTRL_C_EVENT ? "Ctrl-C" : "Ctrl-Break";
    SetEvent(wake);
    return TRUE;
}

void supervision_begin(void)
{
    if (wake)
        return;
    wake = CreateEventW(NULL, FALSE, FALSE, NULL);
    SetConsoleCtrlHandler(note_interruption, TRUE);
}

const char *supervision_interruption(void)
{
    return interrupted_by;
}

static HANDLE spawn_worker(struct child *child, struct spawn *spawn, const json_t *changes)
{
    spawn->others[WORKER_WAKE_PARENT] = wake;
    AUTO_TEXT struct text values = {0};
    for (size_t i = 0; i < WORKER_HANDLE_COUNT; i++)
        text_add_item(&values, ",", "%llx", (unsigned long long)(uintptr_t)spawn->others[i]);
    json_auto_t *all_changes = changes ? json_copy((json_t *)changes) : json_object();
    set_string(all_changes, WORKER_HANDLES_VARIABLE, text_view(&values));
    set_string(all_changes, NO_DEBUG_HEAP_VARIABLE, "1");
    AUTO_STRINGS struct strings environment = environment_for_child(all_changes);
    AUTO_STRINGS struct strings words = {0};
    strings_add(&words, os_own_path());
    strings_add(&words, WORKER_ARGUMENT);
    struct spawn whole = *spawn;
    whole.words = &words;
    whole.environment = &environment;
    whole.errors = spawn->output;
    whole.job = child->job;
    /* Having no console keeps Ctrl-C from looking like a driver's crash. */
    whole.flags = DETACHED_PROCESS;
    HANDLE process = NULL;
    child->debugger = worker_debugger_start(&whole, &process);
    return process;
}

struct child *child_start(const json_t *environment_changes, const char *folder)
{
    struct child *child = must_alloc(1, sizeof *child);
    struct spawn spawn = {.folder = folder};
    child->job = spawn_new_job();
    if (CreatePipe(&spawn.others[WORKER_REQUESTS], &child->requests, NULL, PIPE_CAPACITY) &&
        CreatePipe(&child->streams[CHILD_RECORDS], &spawn.others[WORKER_RECORDS], NULL,
                   PIPE_CAPACITY) &&
        CreatePipe(&child->streams[CHILD_OUTPUT], &spawn.output, NULL, PIPE_CAPACITY))
        child->process = spawn_worker(child, &spawn, environment_changes);
    else
        win32_fail();
    int cause = errno;
    win32_close(&spawn.others[WORKER_REQUESTS]);
    win32_close(&spawn.others[WORKER_RECORDS]);
    win32_close(&spawn.output);
    if (child->process)
        return child;
    child_free(child);
    errno = cause;
    return NULL;
}

void child_send(struct child *child, const char *line)
{
    win32_write(child->requests, line, strlen(line));
}

void child_hang_up(struct child *child)
{
    win32_close(&child->requests);
}

size_t child_read(struct child *child, enum child_stream stream, char *buffer, size_t size)
{
    size_t got = spawn_read_waiting(&child->streams[stream], buffer, size);
    return got || stream != CHILD_RECORDS ? got
                                          : worker_debugger_read(child->debugger, buffer, size);
}

bool child_ended(struct child *child, struct child_end *end_ret)
{
    if (WaitForSingleObject(child->process, 0) != WAIT_OBJECT_0)
        return false;
    worker_debugger_finish(child->debugger);
    *end_ret = spawn_end_of(child->process);
    TerminateJobObject(child->job, 1);
    return true;
}

json_t *child_request_stacks(struct child *child)
{
    return worker_debugger_request_stacks(child->debugger);
}

void child_sample_stacks(struct child *child)
{
    json_decref(worker_debugger_request_stacks(child->debugger));
}

void child_kill(struct child *child)
{
    TerminateJobObject(child->job, 1);
    TerminateProcess(child->process, 1);
}

void child_free(struct child *child)
{
    if (child->process)
        child_kill(child);
    win32_close(&child->process);
    win32_close(&child->job);
    win32_close(&child->requests);
    worker_debugger_release(child->debugger);
    win32_close(&child->streams[CHILD_RECORDS]);
    win32_close(&child->streams[CHILD_OUTPUT]);
    free(child);
}

void children_wait(struct child *const *children, size_t count, double seconds)
{
    HANDLE awaited[MAXIMUM_WAIT_OBJECTS] = {wake};
    DWORD used = 1;
    for (size_t i = 0; i < count && used < COUNT_OF(awaited); i++)
        awaited[used++] = children[i]->process;
    DWORD patience = seconds * 1000 < LONGEST_SLEEP_MILLISECONDS ? (DWORD)(seconds * 1000)
                                                                 : LONGEST_SLEEP_MILLISECONDS;
    WaitForMultipleObjects(used, awaited, FALSE, patience);
}
