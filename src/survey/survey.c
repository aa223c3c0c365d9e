/* The second half of a survey: which device is checked where, and at what level.
 *
 * Where several drivers are installed, a device gets a quick check with its driver alone, and then
 * the real one in the environment as given, which is the one that counts. */
#include "survey/survey.h"

#include "base/selector.h"
#include "survey/masks.h"
#include "survey/outcome.h"
#include "survey/roster.h"

struct job {
    struct pool *pool;
    const struct survey *survey;
    struct roster_entry *entry;
    enum level level;
    struct worker *worker; /* of the latest check, as are the next two */
    json_t *check;
    bool alone;
};

static void start_check(struct job *job, bool alone, enum level level)
{
    json_t *device = job->entry->device;
    struct sighting sighting = alone ? job->entry->alone : job->entry->together;
    struct site *site = sighting.site;
    job->worker =
        worker_is_idle(site->lister) ? site->lister : worker_start(job->pool, site->environment);
    site->lister = NULL;
    json_auto_t *request = site_request(site, job->survey->api);
    set(request, "check",
        json_pack("{sI ss ss sI}", "index", sighting.index, "name", get_string(device, "name"),
                  "level", level_name(level), "seed", (json_int_t)job->survey->seed));
    json_object_update_missing(get(request, "check"), (json_t *)job->survey->order);
    job->alone = alone;
    job->check =
        append(device, "checks", worker_ask(job->worker, request, get_string(device, "id")));
    set_string(job->check, "level", level_name(level));
    set_flag(job->check, "alone", alone);
}

static void finish_checks(struct pool *pool, struct job *jobs, size_t count)
{
    static const char *const listing_again[] = {"loader", "platforms", "devices"};
    pool_wait(pool);
    for (size_t i = 0; i < count; i++) {
        worker_dismiss(jobs[i].worker);
        for (size_t key = 0; key < COUNT_OF(listing_again); key++)
            json_object_del(get(jobs[i].check, "result"), listing_again[key]);
    }
}

/* Doctor's own workers may have been the contention, as on a card in exclusive mode. */
static void retry_contended_in_turn(struct job *jobs, size_t count)
{
    for (size_t i = 0; count > 1 && i < count; i++) {
        struct job *job = &jobs[i];
        enum level level = LEVEL_QUICK;
        if (!check_met_contention(job->check) || get_flag(job->check, "retried") ||
            !level_parse(get_string(job->check, "level"), &level))
            continue;
        json_t *checks = get(job->entry->device, "checks");
        json_array_remove(checks, json_array_size(checks) - 1);
        start_check(job, job->alone, level);
        set_flag(job->check, "retried", true);
        finish_checks(job->pool, job, 1);
    }
}

static void start_alone(struct job *job)
{
    if (job->entry->alone.site)
        start_check(job, true, job->entry->together.site ? LEVEL_QUICK : job->level);
}

static void start_as_given(struct job *job)
{
    if (job->entry->together.site && !run_died(job->check))
        start_check(job, false, job->level);
}

/* Tells a fault of the company from one that only the deeper level finds. */
static void start_alone_again(struct job *job)
{
    const json_t *first = json_array_get(get(job->entry->device, "checks"), 0);
    if (job->entry->alone.site && !job->alone && job->level > LEVEL_QUICK && check_passed(first) &&
        check_failed(job->check))
        start_check(job, true, job->level);
}

static const char *reason_to_skip(const struct survey *survey, const struct roster_entry *entry)
{
    const struct site *site = entry->alone.site ? entry->alone.site : entry->together.site;
    if (!selectors_admit_device(survey->selectors, entry->device))
        return "not selected";
    if (survey->reason_to_only_list)
        return survey->reason_to_only_list;
    if (!api_has_kernels(survey->api))
        return "doctor has no kernels for this API";
    if (has(entry->device, "cannot_run_kernels"))
        return get_string(entry->device, "cannot_run_kernels");
    return run_died(site->listing) ? "its driver died while listing devices" : NULL;
}

static size_t plan_jobs(struct pool *pool, struct roster *rosters, size_t roster_count,
                        struct job **jobs_ret)
{
    bool has_gpu = false;
    json_auto_t *apis = json_object();
    for (size_t i = 0; i < roster_count; i++) {
        has_gpu |= find_by(get(rosters[i].survey->facts, "devices"), "type", "gpu") != NULL;
        json_object_set(apis, rosters[i].survey->api->id, rosters[i].survey->facts);
    }
    size_t count = 0;
    for (size_t i = 0; i < roster_count; i++) {
        const struct survey *survey = rosters[i].survey;
        for (size_t j = 0; j < rosters[i].entry_count; j++) {
            struct roster_entry *entry = &rosters[i].entries[j];
            set_string(entry->device, "skipped", reason_to_skip(survey, entry));
            const char *mask =
                mask_hiding(entry->device, survey->other_apis ? survey->other_apis : apis);
            if (mask && !has(entry->device, "skipped"))
                set_format(entry->device, "skipped", "%s hides this card", mask);
            if (has(entry->device, "skipped"))
                continue;
            bool sidelined =
                (survey->api->is_app ? find_by(get(survey->facts, "devices"), "type", "gpu") != NULL
                                     : has_gpu) &&
                string_is(entry->device, "type", "cpu") && !json_array_size(survey->selectors) &&
                !survey->other_apis;
            *jobs_ret = must_resize(*jobs_ret, count + 1, sizeof **jobs_ret);
            (*jobs_ret)[count++] = (struct job){.pool = pool,
                                                .survey = survey,
                                                .entry = entry,
                                                .level = sidelined ? LEVEL_QUICK : survey->level};
        }
    }
    return count;
}

void survey_run(struct pool *pool, struct survey *surveys, size_t count)
{
    static void (*const rounds[])(struct job *) = {start_alone, start_as_given, start_alone_again};
    AUTO_FREE struct roster *rosters = must_alloc(count, sizeof *rosters);
    for (size_t i = 0; i < count; i++)
        roster_begin(&rosters[i], &surveys[i], pool);
    pool_wait(pool);
    for (size_t i = 0; i < count; i++) {
        roster_merge(&rosters[i]);
        roster_explain_losses(&rosters[i], pool);
        roster_begin_measuring(&rosters[i], pool);
    }

    AUTO_FREE struct job *jobs = NULL;
    size_t job_count = plan_jobs(pool, rosters, count, &jobs);
    for (size_t round = 0; round < COUNT_OF(rounds); round++) {
        for (size_t i = 0; i < job_count; i++)
            rounds[round](&jobs[i]);
        finish_checks(pool, jobs, job_count);
        retry_contended_in_turn(jobs, job_count);
    }
    for (size_t i = 0; i < count; i++) {
        roster_finish_measuring(&rosters[i]);
        roster_release(&rosters[i]);
    }
}
