#include "report/outcome.h"

#include "report/marks.h"

bool run_finished(const json_t *run)
{
    return string_is(run, "outcome", "finished");
}

bool run_died(const json_t *run)
{
    return string_is(run, "outcome", "died");
}

bool run_was_cut_short(const json_t *run)
{
    return string_is(run, "outcome", "unfinished");
}

bool run_left_process(const json_t *run)
{
    return get_flag(run, "left_process") && run_finished(run);
}

bool run_may_have_lacked_memory(const json_t *run)
{
    return contains(get_string(run, "output"), "out of memory");
}

json_t *count_marks(const char *marks)
{
    json_int_t passed = 0, failed = 0, unsupported = 0, left_out = 0;
    for (; *marks; marks++) {
        passed += *marks == MARK_PASSED;
        failed += *marks == MARK_WRONG || *marks == MARK_BROKE || *marks == MARK_DIED;
        unsupported += *marks == MARK_UNSUPPORTED;
        left_out += *marks == MARK_LEFT_OUT;
    }
    json_t *counts =
        json_pack("{sI sI sI}", "passed", passed, "failed", failed, "unsupported", unsupported);
    if (left_out)
        set_integer(counts, "left_out", left_out);
    return counts;
}

json_t *listing_of_driver(const json_t *api, const json_t *driver)
{
    return get(get_count(api, "drivers") == 1 && !has(driver, "listing") ? api : driver, "listing");
}

const char *driver_load_error(const json_t *api, const json_t *driver)
{
    const json_t *listing = listing_of_driver(api, driver);
    return get_string(listing ? listing : get(driver, "in_company"), "result.driver_error");
}

bool check_died_of_unclaimed_feature(const json_t *check)
{
    return run_died(check) && string_is(check, "last.step", UNCLAIMED_FEATURE_STEP);
}

static bool broke_a_promise(const json_t *check)
{
    FOR_EACH (feature, get(check, "result.features"))
        if (get_flag(feature, "claimed") && !string_is(feature, "outcome", "works"))
            return true;
    return false;
}

bool check_failed(const json_t *check)
{
    return (run_died(check) && !check_died_of_unclaimed_feature(check)) ||
           has(check, "result.errors") || has(check, "result.wrong") ||
           get_integer(check, "result.cases.failed") || broke_a_promise(check);
}

bool check_passed(const json_t *check)
{
    return has(check, "outcome") && !run_was_cut_short(check) && !check_failed(check) &&
           get_integer(check, "result.cases.passed") > 0 && !has(check, "result.cases.left_out");
}

bool check_ran_nothing(const json_t *check)
{
    return run_finished(check) && !check_failed(check) &&
           !get_integer(check, "result.cases.passed");
}

bool check_met_contention(const json_t *check)
{
    FOR_EACH (error, get(check, "result.errors"))
        if (!get_flag(error, "contention"))
            return false;
    return run_finished(check) && has(check, "result.errors") && !has(check, "result.wrong");
}

json_t *device_failed_check(const json_t *device)
{
    json_t *failed = NULL;
    FOR_EACH (check, get(device, "checks"))
        if (check_failed(check))
            failed = check;
    return failed;
}

bool device_passed(const json_t *device)
{
    FOR_EACH (check, get(device, "checks"))
        if (!check_passed(check))
            return false;
    return get_count(device, "checks") > 0;
}
