#include "worker/pool.h"

#include <errno.h>
#include <string.h>

#include "crash/crash.h"
#include "crash/symbols.h"
#include "os/host.h"
#include "os/output.h"
#include "os/process.h"
#include "worker/transcript.h"

#define STACK_PATIENCE 2.0
#define EXIT_PATIENCE 2.0
#define PROGRESS_INTERVAL 0.1
/* Bounds one visit to a stream, so that a flood cannot starve the other workers or the clock. */
#define READS_PER_VISIT 32

enum worker_state {
    IDLE,
    BUSY,
    SENDING_STACKS, /* after a hang */
    LEAVING,
    KILLED,
    GONE,
};

struct worker {
    struct pool *pool;
    struct os_child *child;
    enum worker_state state;
    int start_error;
    double asked_at;
    double limit; /* when the current state runs out of time */
    char *label;
    json_t *hung_threads;
    struct transcript transcript;
};

struct pool {
    struct pool_settings settings;
    char *scratch;
    struct worker **workers;
    size_t count;
};

struct pool *pool_new(const struct pool_settings *settings)
{
    struct pool *pool = must_alloc(1, sizeof *pool);
    pool->settings = *settings;
    pool->scratch = os_make_scratch_folder();
    return pool;
}

const char *pool_scratch(const struct pool *pool)
{
    return pool->scratch;
}

static const char *reason_to_stop(const struct pool *pool)
{
    if (os_interruption())
        return "interrupted";
    return pool->settings.deadline > 0 && os_now() >= pool->settings.deadline ? "deadline" : NULL;
}

struct worker *worker_start(struct pool *pool, const json_t *environment_changes)
{
    struct worker *worker = must_alloc(1, sizeof *worker);
    worker->pool = pool;
    if (!reason_to_stop(pool)) {
        worker->child = os_child_start(environment_changes, pool->scratch);
        worker->start_error = worker->child ? 0 : errno;
    }
    worker->state = worker->child ? IDLE : GONE;
    pool->workers = must_resize(pool->workers, pool->count + 1, sizeof(struct worker *));
    return pool->workers[pool->count++] = worker;
}

bool worker_is_idle(const struct worker *worker)
{
    return worker && worker->state == IDLE;
}

static void enter(struct worker *worker, enum worker_state state, double patience)
{
    worker->state = state;
    worker->limit = os_now() + patience;
}

static void conclude(struct worker *worker, const char *outcome)
{
    json_t *run = worker->transcript.run;
    set_string(run, "outcome", outcome);
    if (!has(run, "seconds"))
        set(run, "seconds", json_real(os_now() - worker->asked_at));
    transcript_store_output(&worker->transcript);
}

json_t *worker_ask(struct worker *worker, const json_t *request, const char *label)
{
    json_t *run = json_object();
    transcript_begin(&worker->transcript, run);
    worker->asked_at = os_now();
    free(worker->label);
    worker->label = must_copy(label);
    if (worker->state != IDLE) {
        conclude(worker, "unfinished");
        if (worker->start_error)
            set_format(run, "reason", "no worker could be started: %s",
                       strerror(worker->start_error));
        else
            set_string(run, "reason", reason_to_stop(worker->pool));
        return run;
    }
    AUTO_FREE char *json = json_dumps(request, JSON_COMPACT);
    AUTO_FREE char *line = format("%s\n", json);
    os_child_send(worker->child, line);
    enter(worker, BUSY, worker->pool->settings.timeout);
    return run;
}

void worker_dismiss(struct worker *worker)
{
    if (!worker_is_idle(worker))
        return;
    os_child_hang_up(worker->child);
    enter(worker, LEAVING, EXIT_PATIENCE);
}

static void kill_worker(struct worker *worker)
{
    os_child_kill(worker->child);
    enter(worker, KILLED, EXIT_PATIENCE);
}

static void forget_child(struct worker *worker)
{
    os_child_free(worker->child);
    worker->child = NULL;
    worker->state = GONE;
}

static bool read_streams(struct worker *worker)
{
    static char buffer[65536];
    bool progress = false;
    size_t got = 0;
    for (int i = 0; i < READS_PER_VISIT &&
                    (got = os_child_read(worker->child, CHILD_RECORDS, buffer, sizeof buffer));
         i++)
        progress |= transcript_add_records(&worker->transcript, buffer, got);
    for (int i = 0; i < READS_PER_VISIT &&
                    (got = os_child_read(worker->child, CHILD_OUTPUT, buffer, sizeof buffer));
         i++)
        transcript_add_output(&worker->transcript, buffer, got);
    return progress;
}

static void conclude_hang(struct worker *worker)
{
    conclude(worker, "died");
    json_t *crash = crash_from_hang(worker->transcript.crash_notes, worker->hung_threads);
    set_format(crash, "message", "no progress for %g s", worker->pool->settings.timeout);
    set(worker->transcript.run, "crash", crash);
}

static void handle_end(struct worker *worker, const struct child_end *end)
{
    json_t *run = worker->transcript.run;
    json_t *notes = worker->transcript.crash_notes;
    bool left_as_asked =
        worker->state == LEAVING && !end->status && !*end->signal && !has(notes, "crash");
    if (end->left_process)
        set_flag(run, "left_process", true);
    if (worker->state == SENDING_STACKS) {
        conclude_hang(worker);
    } else if (worker->state != KILLED && !left_as_asked) {
        conclude(worker, "died");
        set(run, "crash", crash_from_death(notes, end, get_string(run, "output")));
    }
    forget_child(worker);
}

static void tend_request(struct worker *worker, bool progress)
{
    const char *stop = reason_to_stop(worker->pool);
    if (worker->transcript.answered) {
        conclude(worker, "finished");
        json_object_del(worker->transcript.run, "last");
        worker->state = IDLE;
    } else if (stop) {
        conclude(worker, "unfinished");
        set_string(worker->transcript.run, "reason", stop);
        kill_worker(worker);
    } else if (progress) {
        enter(worker, BUSY, worker->pool->settings.timeout);
    } else if (os_now() >= worker->limit) {
        worker->hung_threads = os_child_request_stacks(worker->child);
        enter(worker, SENDING_STACKS, STACK_PATIENCE);
    }
}

static void tend(struct worker *worker)
{
    /* Asked first, so that the read that follows gets all that the worker wrote. */
    struct child_end end;
    bool ended = os_child_ended(worker->child, &end);
    bool progress = read_streams(worker);
    bool overdue = os_now() >= worker->limit;
    if (ended) {
        handle_end(worker, &end);
    } else if (worker->state == BUSY) {
        tend_request(worker, progress);
    } else if (worker->state == SENDING_STACKS) {
        if (overdue || crash_has_stacks_of(worker->transcript.crash_notes, worker->hung_threads)) {
            kill_worker(worker);
            conclude_hang(worker);
        }
    } else if (worker->state == LEAVING && overdue) {
        kill_worker(worker);
    } else if (worker->state == KILLED && overdue) {
        forget_child(worker);
    }
}

static bool owes_answer(const struct worker *worker)
{
    return worker->state == BUSY || worker->state == SENDING_STACKS;
}

static bool is_present(const struct worker *worker)
{
    return worker->state != GONE;
}

static void show_progress(const struct pool *pool, const struct worker *worker)
{
    if (!pool->settings.show_progress || !owes_answer(worker))
        return;
    const json_t *last = get(worker->transcript.run, "last");
    AUTO_FREE char *activity =
        format("%s: %s %s", worker->label, get_string(last, "step"), get_string(last, "subject"));
    pool->settings.show_progress(activity);
}

static void wait_while(struct pool *pool, bool (*is_awaited)(const struct worker *))
{
    AUTO_FREE struct os_child **children = must_alloc(pool->count, sizeof(struct os_child *));
    for (;;) {
        size_t count = 0;
        const struct worker *awaited = NULL;
        for (size_t i = 0; i < pool->count; i++) {
            struct worker *worker = pool->workers[i];
            if (worker->child)
                tend(worker);
            if (worker->child)
                children[count++] = worker->child;
            if (!awaited && is_awaited(worker))
                awaited = worker;
        }
        if (!awaited)
            return;
        show_progress(pool, awaited);
        os_wait_for_children(children, count, PROGRESS_INTERVAL);
    }
}

void pool_wait(struct pool *pool)
{
    wait_while(pool, owes_answer);
}

void pool_free(struct pool *pool)
{
    pool_wait(pool);
    for (size_t i = 0; i < pool->count; i++)
        worker_dismiss(pool->workers[i]);
    wait_while(pool, is_present);
    os_end_strays();
    for (size_t i = 0; i < pool->count; i++) {
        transcript_release(&pool->workers[i]->transcript);
        json_decref(pool->workers[i]->hung_threads);
        free(pool->workers[i]->label);
        free(pool->workers[i]);
    }
    if (pool->scratch)
        os_remove_tree(pool->scratch);
    symbols_release();
    free(pool->scratch);
    free(pool->workers);
    free(pool);
}
