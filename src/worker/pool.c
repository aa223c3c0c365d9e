#include "worker/pool.h"

#include <errno.h>
#include <string.h>

#include "crash/crash.h"
#include "crash/symbols.h"
#include "os/host.h"
#include "os/output.h"
#include "os/room.h"
#include "report/outcome.h"
#include "worker/child.h"
#include "worker/compiling.h"
#include "worker/janitor.h"
#include "worker/transcript.h"

#define STACK_PATIENCE 2.0
#define EXIT_PATIENCE 2.0
/* Stacks are sampled in the second half of a timeout. */
#define SAMPLES_PER_TIMEOUT 32
#define MOST_TIMEOUTS_OF_COMPILING 20
/* In one timeout. A driver that prints more is in a loop, even inside its compiler. */
#define MOST_OUTPUT_OF_A_COMPILER (1 << 20)
/* How long other programs get to make room, when even one worker is too many. */
#define ROOM_PATIENCE 1.0
#define PROGRESS_INTERVAL 0.1
/* A longer time between two looks at the workers means that doctor itself was stopped. */
#define LONGEST_LOOK_AWAY 0.5
/* Enough to start a worker, or to read the machine's files. */
#define DESCRIPTORS_TO_SPARE 8
/* Bounds one visit to a stream, so that a flood cannot starve the other workers or the clock. */
#define READS_PER_VISIT 32

enum worker_state {
    ABSENT, /* it has no process yet, or no longer */
    IDLE,
    BUSY,
    SENDING_STACKS, /* after a hang */
    LEAVING,
    KILLED,
};

struct worker {
    struct pool *pool;
    struct child *child;
    enum worker_state state;
    json_t *environment_changes;
    char *request;
    bool is_queued;   /* the request waits for a new process */
    bool had_company; /* another worker was there in this process's life */
    double asked_at;
    double limit; /* when the current state runs out of time */
    char *label;
    int timeouts_of_compiling; /* since its last progress */
    double sampled_at;
    uint64_t output_before;             /* the bytes that it had printed when this timeout began */
    struct compile_watch compile_watch; /* of the current timeout */
    json_t *hung_threads;
    struct transcript transcript;
};

struct pool {
    struct pool_settings settings;
    char *scratch;
    struct worker **workers;
    size_t count;
    size_t present, most_present; /* processes; there is no cap until the system refuses */
    double cramped_since;         /* when even one worker was too many, or 0 */
    double looked_at;
    bool has_few_descriptors;
};

struct pool *pool_new(const struct pool_settings *settings)
{
    struct pool *pool = must_alloc(1, sizeof *pool);
    pool->settings = *settings;
    pool->most_present = SIZE_MAX;
    pool->has_few_descriptors = os_spare_descriptors(AMPLE_DESCRIPTORS) < AMPLE_DESCRIPTORS;
    pool->scratch = os_make_scratch_folder();
    janitor_begin(pool->scratch);
    return pool;
}

const char *pool_scratch(const struct pool *pool)
{
    return pool->scratch;
}

static const char *reason_to_stop(const struct pool *pool)
{
    if (supervision_interruption())
        return REASON_INTERRUPTED;
    return pool->settings.deadline > 0 && os_now() >= pool->settings.deadline ? REASON_DEADLINE
                                                                              : NULL;
}

struct worker *worker_start(struct pool *pool, const json_t *environment_changes)
{
    struct worker *worker = must_alloc(1, sizeof *worker);
    worker->pool = pool;
    worker->environment_changes = json_deep_copy(environment_changes);
    pool->workers = must_resize(pool->workers, pool->count + 1, sizeof(struct worker *));
    return pool->workers[pool->count++] = worker;
}

/* Under a generous limit, only a driver that leaks descriptors runs out of them. */
static bool lacked_descriptors(const struct worker *worker)
{
    return worker->pool->has_few_descriptors &&
           contains(text_view(&worker->transcript.output_tail), strerror(EMFILE));
}

static bool was_refused(const struct worker *worker)
{
    return has(worker->transcript.run, "result.system_refused") || lacked_descriptors(worker);
}

bool worker_is_idle(const struct worker *worker)
{
    return worker && worker->state == IDLE && !was_refused(worker);
}

static void enter(struct worker *worker, enum worker_state state, double patience)
{
    worker->state = state;
    worker->limit = os_now() + patience;
}

static void await_progress(struct worker *worker, int timeouts_of_compiling)
{
    worker->timeouts_of_compiling = timeouts_of_compiling;
    worker->output_before = worker->transcript.output_bytes;
    compile_watch_release(&worker->compile_watch);
    enter(worker, BUSY, worker->pool->settings.timeout);
}

static bool is_compiling(const struct worker *worker)
{
    return worker->compile_watch.is_compiling &&
           worker->transcript.output_bytes - worker->output_before <= MOST_OUTPUT_OF_A_COMPILER;
}

static void conclude(struct worker *worker, const char *outcome)
{
    json_t *run = worker->transcript.run;
    set_string(run, "outcome", outcome);
    if (!has(run, "seconds"))
        set(run, "seconds", json_real(os_now() - worker->asked_at));
    transcript_store_output(&worker->transcript);
}

static void conclude_unfinished(struct worker *worker, const char *reason)
{
    conclude(worker, "unfinished");
    set_string(worker->transcript.run, "reason", reason);
    worker->is_queued = false;
}

/* For when one worker alone has found no room. */
static bool may_yet_get_room(struct pool *pool)
{
    pool->most_present = 1;
    if (pool->cramped_since == 0)
        pool->cramped_since = os_now();
    return janitor_end() || os_now() < pool->cramped_since + ROOM_PATIENCE;
}

static void send_request(struct worker *worker)
{
    worker->is_queued = false;
    worker->asked_at = os_now();
    child_send(worker->child, worker->request);
    await_progress(worker, 0);
}

static void handle_start_failure(struct worker *worker, int cause)
{
    struct pool *pool = worker->pool;
    bool lacks_room = cause == EAGAIN || cause == ENOMEM || cause == EMFILE || cause == ENFILE;
    symbols_release();
    if (lacks_room && pool->present) {
        pool->most_present = pool->present;
    } else if (!lacks_room || !may_yet_get_room(pool)) {
        AUTO_FREE char *reason =
            format("no worker could be started: %s",
                   cause == EAGAIN ? "the limit on processes is reached" : strerror(cause));
        conclude_unfinished(worker, reason);
    }
}

static void start_process(struct worker *worker)
{
    struct pool *pool = worker->pool;
    /* They count against the limit, even as zombies. */
    if (!pool->present && pool->most_present != SIZE_MAX)
        children_end_strays();
    worker->child = child_start(worker->environment_changes, pool->scratch);
    if (!worker->child) {
        handle_start_failure(worker, errno);
        return;
    }
    worker->had_company = false;
    pool->present++;
    for (size_t i = 0; pool->present > 1 && i < pool->count; i++)
        pool->workers[i]->had_company = true;
    send_request(worker);
}

/* Starts queued requests in their order, as far as there is room. Idle workers give way to them. */
static void admit(struct pool *pool)
{
    bool is_full = false;
    for (size_t i = 0; i < pool->count && !is_full; i++) {
        struct worker *worker = pool->workers[i];
        if (!worker->is_queued || worker->child)
            continue;
        if (reason_to_stop(pool))
            conclude_unfinished(worker, reason_to_stop(pool));
        else if (pool->present < pool->most_present)
            start_process(worker);
        is_full = worker->is_queued;
    }
    for (size_t i = 0; is_full && i < pool->count; i++)
        worker_dismiss(pool->workers[i]);
}

json_t *worker_ask(struct worker *worker, const json_t *request, const char *label)
{
    json_t *run = json_object();
    transcript_begin(&worker->transcript, run);
    AUTO_FREE char *json = json_dumps(request, JSON_COMPACT);
    free(worker->request);
    free(worker->label);
    worker->request = format("%s\n", json);
    worker->label = must_copy(label);
    worker->asked_at = os_now();
    worker->is_queued = true;
    if (reason_to_stop(worker->pool))
        conclude_unfinished(worker, reason_to_stop(worker->pool));
    else if (worker->state == IDLE)
        send_request(worker);
    else
        admit(worker->pool);
    return run;
}

void worker_dismiss(struct worker *worker)
{
    if (!worker || worker->state != IDLE)
        return;
    child_hang_up(worker->child);
    enter(worker, LEAVING, EXIT_PATIENCE);
}

static void kill_worker(struct worker *worker)
{
    child_kill(worker->child);
    enter(worker, KILLED, EXIT_PATIENCE);
}

/* Whatever followed the refusal says nothing about the driver, so the request starts afresh. */
static void handle_refusal(struct worker *worker)
{
    struct pool *pool = worker->pool;
    json_auto_t *run = json_incref(worker->transcript.run);
    bool company_matters = !lacked_descriptors(worker);
    AUTO_FREE char *reason =
        format("the system refused a worker another %.16s",
               company_matters ? get_string(run, "result.system_refused") : "open file");
    transcript_release(&worker->transcript);
    transcript_begin(&worker->transcript, run);
    size_t crowd = pool->present < pool->most_present ? pool->present + 1 : pool->most_present;
    pool->most_present = crowd > 1 ? crowd / 2 : 1;
    if (company_matters && (worker->had_company || may_yet_get_room(pool)))
        json_object_del(run, "last");
    else
        conclude_unfinished(worker, reason);
}

static void forget_child(struct worker *worker)
{
    child_free(worker->child);
    worker->child = NULL;
    worker->state = ABSENT;
    worker->pool->present--;
    if (worker->is_queued)
        handle_refusal(worker);
}

static bool read_streams(struct worker *worker)
{
    static char buffer[65536];
    bool progress = false;
    size_t got = 0;
    for (int i = 0; i < READS_PER_VISIT &&
                    (got = child_read(worker->child, CHILD_RECORDS, buffer, sizeof buffer));
         i++)
        progress |= transcript_add_records(&worker->transcript, buffer, got);
    for (int i = 0; i < READS_PER_VISIT &&
                    (got = child_read(worker->child, CHILD_OUTPUT, buffer, sizeof buffer));
         i++)
        transcript_add_output(&worker->transcript, buffer, got);
    return progress;
}

/* Naming frames leaves their files open. */
static void spare_descriptors(void)
{
    if (os_spare_descriptors(DESCRIPTORS_TO_SPARE) < DESCRIPTORS_TO_SPARE)
        symbols_release();
}

/* Takes over `crash`. */
static void conclude_death(struct worker *worker, json_t *crash)
{
    conclude(worker, "died");
    set(worker->transcript.run, "crash", crash);
    spare_descriptors();
}

static void conclude_hang(struct worker *worker)
{
    json_t *crash = crash_from_hang(worker->transcript.crash_notes, worker->hung_threads);
    set_format(crash, "message", "no progress for %g s%s",
               worker->pool->settings.timeout * (worker->timeouts_of_compiling + 1),
               is_compiling(worker) ? " of compiling" : "");
    conclude_death(worker, crash);
}

static void handle_end(struct worker *worker, const struct child_end *end)
{
    json_t *run = worker->transcript.run;
    json_t *notes = worker->transcript.crash_notes;
    bool left_as_asked =
        worker->state == LEAVING && !end->status && !*end->signal && !has(notes, "crash");
    bool is_blameless =
        was_refused(worker) || (same(end->signal, "SIGKILL") && !has(notes, "crash"));
    if (end->left_process)
        set_flag(run, "left_process", true);
    if (worker->state == SENDING_STACKS) {
        conclude_hang(worker);
    } else if (worker->state == BUSY && is_blameless) {
        conclude_unfinished(worker, "a worker was killed by SIGKILL, as when memory runs out");
    } else if (worker->state != KILLED && !left_as_asked && !is_blameless) {
        transcript_store_output(&worker->transcript);
        conclude_death(worker, crash_from_death(notes, end, get_string(run, "output")));
    }
    forget_child(worker);
}

static void handle_silence(struct worker *worker)
{
    worker->hung_threads = child_request_stacks(worker->child);
    enter(worker, SENDING_STACKS, STACK_PATIENCE);
    const json_t *main_thread = json_array_get(worker->hung_threads, 0);
    if (same_ignoring_case(get_string(main_thread, "state"), "T")) {
        conclude_unfinished(worker, "a worker was stopped by a signal or a debugger");
        kill_worker(worker);
    }
}

static void sample_if_due(struct worker *worker)
{
    double now = os_now(), timeout = worker->pool->settings.timeout;
    if (worker->compile_watch.is_compiling || now < worker->limit - timeout / 2 ||
        now < worker->sampled_at + timeout / SAMPLES_PER_TIMEOUT)
        return;
    worker->sampled_at = now;
    child_sample_stacks(worker->child);
}

static void read_samples(struct worker *worker)
{
    json_auto_t *samples = crash_take_samples(worker->transcript.crash_notes);
    FOR_EACH (frames, samples)
        compile_watch_add(&worker->compile_watch, frames);
    if (json_array_size(samples))
        spare_descriptors();
}

static void tend_request(struct worker *worker, bool progress)
{
    read_samples(worker);
    const char *excess = worker->transcript.excess;
    const char *stop = excess ? excess : reason_to_stop(worker->pool);
    if (worker->transcript.answered) {
        conclude(worker, "finished");
        json_object_del(worker->transcript.run, "last");
        worker->state = IDLE;
        worker->pool->cramped_since = 0;
    } else if (stop) {
        conclude_unfinished(worker, stop);
        kill_worker(worker);
    } else if (progress) {
        await_progress(worker, 0);
    } else if (os_now() < worker->limit) {
        sample_if_due(worker);
    } else if (is_compiling(worker) &&
               worker->timeouts_of_compiling + 1 < MOST_TIMEOUTS_OF_COMPILING) {
        await_progress(worker, worker->timeouts_of_compiling + 1);
    } else {
        handle_silence(worker);
    }
}

static void tend(struct worker *worker)
{
    /* Asked first, so that the read that follows gets all that the worker wrote. */
    struct child_end end;
    bool ended = child_ended(worker->child, &end);
    bool progress = read_streams(worker);
    if (worker->state == BUSY && was_refused(worker)) {
        worker->is_queued = true;
        kill_worker(worker);
    }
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

/* A scheduler suspends a job's processes together, and that time is no driver's silence. */
static void forgive_time_away(struct pool *pool)
{
    double now = os_now(), away = now - pool->looked_at;
    pool->looked_at = now;
    for (size_t i = 0; away > LONGEST_LOOK_AWAY && i < pool->count; i++) {
        struct worker *worker = pool->workers[i];
        worker->limit += now - worker->asked_at < away ? now - worker->asked_at : away;
    }
}

static bool owes_answer(const struct worker *worker)
{
    return worker->is_queued || worker->state == BUSY || worker->state == SENDING_STACKS;
}

static bool is_present(const struct worker *worker)
{
    return worker->state != ABSENT;
}

static void show_progress(const struct pool *pool, const struct worker *worker)
{
    if (!pool->settings.show_progress || !owes_answer(worker))
        return;
    const json_t *last = get(worker->transcript.run, "last");
    AUTO_FREE char *activity =
        format("%s: %s %s", worker->label,
               worker->timeouts_of_compiling ? "compiling" : get_string(last, "step"),
               get_string(last, "subject"));
    pool->settings.show_progress(activity);
}

static void wait_while(struct pool *pool, bool (*is_awaited)(const struct worker *))
{
    AUTO_FREE struct child **children = must_alloc(pool->count, sizeof(struct child *));
    for (;;) {
        for (size_t i = 0; i < pool->count; i++) {
            forgive_time_away(pool);
            if (pool->workers[i]->child)
                tend(pool->workers[i]);
        }
        admit(pool);
        size_t count = 0;
        const struct worker *awaited = NULL;
        for (size_t i = 0; i < pool->count; i++) {
            const struct worker *worker = pool->workers[i];
            if (worker->child)
                children[count++] = worker->child;
            if (!awaited && is_awaited(worker))
                awaited = worker;
        }
        if (!awaited)
            return;
        show_progress(pool, awaited);
        children_wait(children, count, PROGRESS_INTERVAL);
    }
}

void pool_wait(struct pool *pool)
{
    wait_while(pool, owes_answer);
}

void pool_drain(struct pool *pool)
{
    pool_wait(pool);
    for (size_t i = 0; i < pool->count; i++)
        worker_dismiss(pool->workers[i]);
    wait_while(pool, is_present);
}

void pool_free(struct pool *pool)
{
    pool_drain(pool);
    children_end_strays();
    for (size_t i = 0; i < pool->count; i++) {
        transcript_release(&pool->workers[i]->transcript);
        compile_watch_release(&pool->workers[i]->compile_watch);
        json_decref(pool->workers[i]->hung_threads);
        json_decref(pool->workers[i]->environment_changes);
        free(pool->workers[i]->request);
        free(pool->workers[i]->label);
        free(pool->workers[i]);
    }
    if (pool->scratch)
        os_remove_tree(pool->scratch);
    janitor_end();
    symbols_release();
    free(pool->scratch);
    free(pool->workers);
    free(pool);
}
