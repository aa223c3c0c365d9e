#include "experiment/goals.h"

#include "base/apis.h"
#include "base/selector.h"
#include "diagnose/situation/ggml.h"
#include "experiment/app_goals.h"
#include "experiment/drivers.h"
#include "report/outcome.h"

static json_t *add_goal(json_t *goals, const char *kind, const char *subject, bool urgent)
{
    json_t *goal = json_pack("{ss sb}", "kind", kind, "urgent", urgent);
    set_format(goal, "key", "%s:%s", kind, subject);
    json_array_append_new(goals, goal);
    return goal;
}

static bool has_run(const json_t *device)
{
    return has(device, "checks") && !has(device, "skipped");
}

static bool is_good(const json_t *device)
{
    return get_flag(device, "as_given") && (device_passed(device) || !has_run(device));
}

static long long count_good(const json_t *api, const char *selector_text)
{
    struct selector selector = selector_from(selector_text);
    long long count = 0;
    FOR_EACH (device, get(api, "devices"))
        count += is_good(device) && (!*selector_text || selector_matches(&selector, device));
    return count;
}

static void add_device_goals(json_t *goals, const json_t *report, const json_t *api)
{
    FOR_EACH (device, get(api, "devices")) {
        const json_t *reported = find_by(get(report, "devices"), "id", get_string(device, "id"));
        /* An app's registry would also list such a device if the backend that kills it were lost.
         */
        bool is_lost = !get_flag(device, "as_given") && !string_is(api, "api", "ggml");
        /* Experiments repeat the cases, and not the tests of memory and speed. */
        bool failed_cases = string_is(reported, "status", "failed") && device_failed_check(device);
        if (!is_lost && !failed_cases)
            continue;
        json_t *goal = add_goal(goals, "device", get_string(device, "id"), true);
        set_string(goal, "device", get_string(device, "id"));
        set_from(goal, "name", device);
        set_from(goal, "pci", device);
        if (string_is(api, "api", API_GGML))
            set_string(goal, "backend_file", base_name(get_string(device, "library")));
        set_string(goal, "level", "quick");
        /* A fault that spares some cases may not show in the two quick ones. */
        FOR_EACH (check, get(device, "checks")) {
            if (check_failed(check) && get_integer(check, "result.cases.passed"))
                set_from(goal, "level", check);
            if (check_failed(check))
                break;
        }
    }
}

static void add_card_goals(json_t *goals, const json_t *report, const json_t *api)
{
    FOR_EACH (card, get(report, "cards")) {
        const json_t *reach = find_by(get(card, "apis"), "api", get_string(api, "api"));
        bool urgent = get_flag(reach, "needed");
        if (!string_is(reach, "state", STATE_NOT_LISTED) || get_flag(card, "blocked") ||
            get_flag(card, "withheld") || !(urgent || has(api, "loader.path")))
            continue;
        json_t *goal = add_goal(goals, "card", get_string(card, "key"), urgent);
        set_string(goal, "card", get_string(card, "key"));
        set_from(goal, "pci", card);
        set_from(goal, "vendor_id", card);
    }
}

static json_t *add_more(json_t *goals, const json_t *api, const char *selector, bool urgent)
{
    json_t *goal = add_goal(goals, "more", selector, urgent);
    set_string(goal, "selector", selector);
    set_integer(goal, "count", count_good(api, selector));
    return goal;
}

static void add_count_goals(json_t *goals, const json_t *report, const json_t *api)
{
    const char *id = get_string(api, "api");
    bool has_cpu_drivers = api_traits(id)->has_cpu_drivers;
    bool cards_are_known =
        get_flag(report, "facts.pci.visible") && !get_flag(report, "facts.system.wsl2");
    FOR_EACH (finding, get(report, "findings")) {
        bool is_this_api = string_is(finding, "api", id);
        bool could_help = is_this_api || (!has(finding, "api") && has(api, "loader.path") &&
                                          (has_cpu_drivers || !cards_are_known));
        if (string_is(finding, "severity", "info"))
            continue;
        /* With a cause, it is the cause that has to go. */
        if (could_help && !has(finding, "caused_by") &&
            (string_is(finding, "id", "requirement-unmet") ||
             string_is(finding, "id", "no-device")))
            add_more(goals, api, get_string(finding, "selector"), true);
        else if (is_this_api && get_flag(finding, "unloadable"))
            set_from(add_more(goals, api, "", false), "library", finding);
    }
    if (!json_array_size(goals) && has(api, "loader.path") && !count_good(api, "") &&
        !get_count(api, "devices"))
        add_more(goals, api, "", false);
}

json_t *goals_for(const json_t *report, const json_t *api)
{
    json_t *goals = json_array();
    if (string_is(api, "api", API_GGML)) {
        add_device_goals(goals, report, api);
        app_goals_add(goals, report);
        return goals;
    }
    if (run_died(get(api, "listing")))
        add_goal(goals, "alive", "", true);
    add_device_goals(goals, report, api);
    add_card_goals(goals, report, api);
    add_count_goals(goals, report, api);
    if (string_is(api, "api", API_SYCL) && string_is(report, "ggml.sycl.failure", "filter"))
        add_goal(goals, "ggml", "", false);
    return goals;
}

/* Two backends of an app may both have a device of one name, without an address. */
static bool is_like(const json_t *device, const json_t *other)
{
    const char *file = get_string(other, has(other, "backend_file") ? "backend_file" : "library");
    if (string_is(device, "api", API_GGML) &&
        !same(base_name(get_string(device, "library")), base_name(file)))
        return false;
    return string_is(device, "name", get_string(other, "name")) &&
           string_is(device, "pci", get_string(other, "pci"));
}

static bool has_good(const json_t *api, const json_t *wanted, bool must_have_run)
{
    FOR_EACH (device, get(api, "devices"))
        if (is_good(device) && (has_run(device) || !must_have_run) && is_like(device, wanted))
            return true;
    return false;
}

static bool could_be(const json_t *goal, const json_t *device)
{
    return !(has(device, "pci") && has(goal, "pci")) && !string_is(device, "type", "cpu") &&
           string_is(device, "vendor_id", get_string(goal, "vendor_id"));
}

/* Without addresses, a device shows the card only by being one more of its maker's than before. */
static bool shows_card(const json_t *goal, const json_t *baseline, const json_t *trial)
{
    long long gained = 0;
    FOR_EACH (device, get(trial, "devices")) {
        if (is_good(device) && has(goal, "pci") &&
            string_is(device, "pci", get_string(goal, "pci")))
            return true;
        gained += is_good(device) && could_be(goal, device);
    }
    FOR_EACH (device, get(baseline, "devices"))
        gained -= get_flag(device, "as_given") && could_be(goal, device);
    return gained > 0;
}

static bool failed_before(const json_t *baseline, const json_t *device)
{
    FOR_EACH (earlier, get(baseline, "devices"))
        if (device_failed_check(earlier) && is_like(earlier, device))
            return true;
    return false;
}

static bool does_harm(const json_t *baseline, const json_t *trial)
{
    FOR_EACH (device, get(trial, "devices"))
        if (device_failed_check(device) && !failed_before(baseline, device))
            return true;
    FOR_EACH (device, get(baseline, "devices"))
        if (is_good(device) && !string_is(device, "type", "cpu") && !has_good(trial, device, false))
            return true;
    return !run_finished(get(trial, "listing"));
}

/* Whether a driver that did not load now does, perhaps under its name without stray characters. If
 * a variable named a file that is not there, dropping that is the cure. */
static bool is_mended(const json_t *baseline, const json_t *trial, const char *library)
{
    const json_t *broken = find_by(get(baseline, "drivers"), "library", library);
    bool is_bad_setting = !has(broken, "path") && !is_absolute_path(get_string(broken, "source"));
    if (is_bad_setting && !find_by(get(trial, "drivers"), "library", library))
        return true;
    FOR_EACH (driver, get(trial, "drivers"))
        if (contains(library, get_string(driver, "library")) && has(driver, "path") &&
            !has(driver, "unmet_needs") && !*driver_load_error(trial, driver))
            return true;
    return false;
}

static bool has_good_of(const json_t *trial, const char *backend)
{
    FOR_EACH (device, get(trial, "devices"))
        if (is_good(device) && (!*backend || string_is(device, "backend", backend)))
            return true;
    return false;
}

static bool is_met(const json_t *goal, const json_t *baseline, const json_t *trial)
{
    if (string_is(goal, "kind", "backend"))
        return has_good_of(trial, get_string(goal, "backend"));
    if (string_is(goal, "kind", "card"))
        return shows_card(goal, baseline, trial);
    if (string_is(goal, "kind", "device"))
        return has_good(
            trial, goal,
            has_run(find_by(get(baseline, "devices"), "id", get_string(goal, "device"))));
    if (string_is(goal, "kind", "ggml")) {
        json_auto_t *choice = ggml_sycl_choice(trial);
        return choice && !has(choice, "failure");
    }
    if (has(goal, "library") && !is_mended(baseline, trial, get_string(goal, "library")))
        return false;
    return count_good(trial, get_string(goal, "selector")) > get_integer(goal, "count");
}

static bool shows_a_card(const json_t *goals, const json_t *baseline, const json_t *trial)
{
    FOR_EACH (goal, goals)
        if (string_is(goal, "kind", "card") && shows_card(goal, baseline, trial))
            return true;
    return false;
}

json_t *goals_met(const json_t *goals, const json_t *baseline, const json_t *trial)
{
    json_t *met = json_array();
    bool is_harmless = !does_harm(baseline, trial);
    /* That another driver lives says nothing of the one that died, unless it reaches the card. */
    bool is_evasion = drivers_are_swapped(baseline, trial) && !shows_a_card(goals, baseline, trial);
    FOR_EACH (goal, goals) {
        if (is_evasion && string_is(goal, "kind", "alive"))
            continue;
        if (string_is(goal, "kind", "loads") ? app_goal_loads(goal, trial)
                                             : is_harmless && is_met(goal, baseline, trial))
            json_array_append(met, goal);
    }
    return met;
}
