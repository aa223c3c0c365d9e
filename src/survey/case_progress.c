#include "survey/case_progress.h"

#include <string.h>

#include "report/marks.h"
#include "report/outcome.h"

#define MOST_RESTARTS 6
#define MOST_DEATHS_OF_KERNEL 3
/* Each hang costs the whole timeout. */
#define MOST_HANGS 3
#define MOST_HANGS_WITHOUT_PASS 2
#define MOST_DEATHS_OF_HANGING_KERNEL 2
#define KEPT_ERRORS_OF_A_KIND 8
#define KEPT_WRONG_CASES 16

enum plan_field { NAME, OP, TYPE, BATCH };

static const char *field(const json_t *planned, enum plan_field which)
{
    return string_of(json_array_get(planned, which));
}

static json_t *result_of(const struct case_progress *progress)
{
    return get(progress->check, "result");
}

static void add_marks(struct text *marks, const json_t *reported, size_t most)
{
    FOR_EACH (mark, reported) {
        char letter = (char)json_integer_value(mark);
        if (marks->length < most && letter >= 'a' && letter <= 'z')
            text_add_bytes(marks, &letter, 1);
    }
}

static bool is_planned(const struct case_progress *progress, const char *name)
{
    FOR_EACH (planned, progress->plan)
        if (same(field(planned, NAME), name))
            return true;
    return false;
}

/* Errors that others' use of the device could explain must not crowd out those that it cannot. */
static void add_error(const struct case_progress *progress, json_t *error)
{
    json_t *result = result_of(progress);
    const char *step = get_string(error, "step");
    json_t *counts = has(result, "error_counts") ? get(result, "error_counts")
                                                 : set(result, "error_counts", json_object());
    set_integer(counts, step, get_integer(counts, step) + 1);
    int alike = 0;
    FOR_EACH (kept, get(result, "errors"))
        alike += string_is(kept, "step", step) &&
                 get_flag(kept, "contention") == get_flag(error, "contention") &&
                 get_flag(kept, "occupied") == get_flag(error, "occupied");
    if (alike >= KEPT_ERRORS_OF_A_KIND)
        return;
    if (is_planned(progress, get_string(error, "subject")))
        set_flag(error, "in_case", true);
    append(result, "errors", json_incref(error));
}

/* Takes a member out of a run's result. The caller owns it. */
static json_t *take(json_t *run, const char *key)
{
    json_t *value = json_incref(get(get(run, "result"), key));
    json_object_del(get(run, "result"), key);
    return value;
}

static void add_results(struct case_progress *progress, json_t *run)
{
    json_t *result = result_of(progress);
    json_auto_t *marks = take(run, "marks");
    json_auto_t *other_marks = take(run, "other_marks");
    json_auto_t *errors = take(run, "errors");
    json_auto_t *wrong = take(run, "wrong");
    add_marks(&progress->marks, marks, json_array_size(progress->plan));
    add_marks(&progress->other_marks, other_marks, SIZE_MAX);
    FOR_EACH (error, errors)
        add_error(progress, error);
    FOR_EACH (faults, wrong)
        if (get_count(result, "wrong") < KEPT_WRONG_CASES)
            append(result, "wrong", json_incref(faults));
    if (run != progress->check)
        json_object_update_missing(result, get(run, "result"));
}

/* Marks the case that a worker died in, which began at `first`, and returns it; or null. A death
 * before the next case has asked anything of the driver belongs to the one before. */
static const json_t *mark_death(struct case_progress *progress, const json_t *run, size_t first)
{
    size_t next = progress->marks.length;
    for (size_t i = next; i-- > first;) {
        const json_t *previous = json_array_get(progress->plan, i);
        if (progress->marks.data[i] == MARK_LEFT_OUT)
            continue;
        if (!string_is(run, "last.subject", field(previous, NAME)))
            break;
        progress->marks.data[i] = MARK_DIED;
        return previous;
    }
    if (next < json_array_size(progress->plan))
        text_addf(&progress->marks, "%c", MARK_DIED);
    return json_array_get(progress->plan, next);
}

static void add_death(struct case_progress *progress, const json_t *run, const json_t *planned)
{
    json_t *result = result_of(progress);
    json_t *death = append(result, "deaths", json_object());
    json_t *crash = set(death, "crash", json_copy(get(run, "crash")));
    json_object_del(crash, "frames");
    json_object_del(crash, "threads");
    bool hung = string_is(crash, "kind", "hang");
    progress->hangs += hung;
    if (!planned)
        return;
    set_string(death, "case", field(planned, NAME));
    set_format(death, "kernel", "%s %s", field(planned, OP), field(planned, TYPE));
    int deaths = 0;
    FOR_EACH (earlier, get(result, "deaths"))
        deaths += string_is(earlier, "kernel", get_string(death, "kernel"));
    if (deaths >= (hung ? MOST_DEATHS_OF_HANGING_KERNEL : MOST_DEATHS_OF_KERNEL))
        append(result, "abandoned", new_string(get_string(death, "kernel")));
}

static const char *reason_to_give_up(const struct case_progress *progress, const json_t *run)
{
    bool hung = string_is(run, "crash.kind", "hang");
    bool any_passed = strchr(text_view(&progress->marks), MARK_PASSED) != NULL;
    if (!progress->carries_on)
        return "this check ends at the first death";
    if (run_may_have_lacked_memory(run))
        return "memory may have run out";
    if (hung && !progress->outlasts_hangs)
        return "a quick check ends at the first hang";
    if (hung && progress->hangs >= (any_passed ? MOST_HANGS : MOST_HANGS_WITHOUT_PASS))
        return "the device kept hanging";
    return get_count(result_of(progress), "deaths") > MOST_RESTARTS ? "workers kept dying" : NULL;
}

static bool stop(const struct case_progress *progress, const char *reason)
{
    if (progress->marks.length < json_array_size(progress->plan))
        set_string(result_of(progress), "stopped", reason);
    return false;
}

bool case_progress_take(struct case_progress *progress, json_t *run)
{
    static const char cut_short[] = "the run was cut short";
    json_auto_t *pieces = take(run, "plan");
    json_auto_t *plan = json_array();
    FOR_EACH (piece, pieces)
        json_array_extend(plan, piece);
    if (run == progress->check)
        progress->plan = json_incref(plan);
    else if (!json_equal(plan, progress->plan))
        return stop(progress,
                    run_was_cut_short(run) ? cut_short : "a new worker could not use the device");
    size_t first = progress->marks.length;
    add_results(progress, run);
    if (!run_died(run))
        return stop(progress, cut_short);
    const json_t *planned = mark_death(progress, run, first);
    if (planned || run != progress->check)
        add_death(progress, run, planned);
    if (progress->marks.length == json_array_size(progress->plan))
        return false;
    const char *reason = reason_to_give_up(progress, run);
    return !reason || stop(progress, reason);
}

void case_progress_direct(const struct case_progress *progress, json_t *order)
{
    set_integer(order, "resume_at", (long long)progress->marks.length);
    set_from(order, "abandoned", result_of(progress));
}

static void file_mark(json_t *outcomes, const json_t *planned, char mark)
{
    static const char no_batches[] = {BATCH_SEPARATOR, BATCH_SEPARATOR, 0};
    json_t *types = json_object_get(outcomes, field(planned, OP));
    types = types ? types : set(outcomes, field(planned, OP), json_object());
    json_int_t batch = json_integer_value(json_array_get(planned, BATCH));
    const char *marks = string_of(json_object_get(types, field(planned, TYPE)));
    marks = *marks || batch == BATCH_NONE ? marks : no_batches;
    int end = 0;
    while (marks[end] && (marks[end] != BATCH_SEPARATOR || batch-- > 0))
        end++;
    set_format(types, field(planned, TYPE), "%.*s%c%s", end, marks, mark, marks + end);
}

void case_progress_close(struct case_progress *progress)
{
    json_t *result = result_of(progress);
    while (progress->marks.length < json_array_size(progress->plan))
        text_addf(&progress->marks, "%c", MARK_LEFT_OUT);
    json_t *outcomes = set(result, "outcomes", json_object());
    FOR_EACH (planned, progress->plan)
        file_mark(outcomes, planned, progress->marks.data[planned_index]);
    /* Where the plan is empty, nothing else may pass in its place. */
    for (const char *mark = text_view(&progress->other_marks); *mark; mark++)
        if (json_array_size(progress->plan) || *mark != MARK_PASSED)
            text_add_bytes(&progress->marks, mark, 1);
    set(result, "cases", count_marks(text_view(&progress->marks)));
    json_decref(progress->plan);
    text_release(&progress->marks);
    text_release(&progress->other_marks);
}
