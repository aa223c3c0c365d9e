/* Whether enough ran, and enough passed. */
#include "base/apis.h"
#include "base/selector.h"
#include "diagnose/app.h"
#include "diagnose/evidence.h"
#include "diagnose/inventory.h"
#include "diagnose/rules.h"
#include "report/filter.h"
#include "report/outcome.h"

static void note_if_cut_short(struct diagnosis *diagnosis, const json_t *run, const char *what)
{
    if (!run_was_cut_short(run))
        return;
    json_t *finding = finding_of_kind(diagnosis, CHECK_INCOMPLETE);
    const char *reason =
        string_is(run, "reason", "deadline") ? "the deadline passed" : get_string(run, "reason");
    if (!finding)
        finding = finding_add(diagnosis, CHECK_INCOMPLETE, WARNING, NULL, reason, NULL);
    else if (!contains(get_string(finding, "title"), reason))
        finding_evidence(finding, "Besides, %s.",
                         same(reason, "interrupted") ? "doctor was interrupted" : reason);
    if (has(run, "last.step"))
        finding_evidence(finding, "%s was stopped at the step \"%s\".", what,
                         get_string(run, "last.step"));
    else
        finding_evidence(finding, "%s did not start.", what);
}

static void note_if_unbuilt(struct diagnosis *diagnosis)
{
    FOR_EACH (card, diagnosis->cards)
        if (get_flag(card, "level_zero") && !get_flag(card, "withheld") &&
            !diagnosis_api(diagnosis, "level_zero") &&
            selectors_admit_api(get(diagnosis->request, "devices"), "level_zero"))
            finding_evidence(finding_once(diagnosis, CHECK_INCOMPLETE, WARNING, NULL,
                                          "this doctor was built without Level Zero", NULL),
                             "%s needs it. Build with -DDOCTOR_LEVEL_ZERO=ON.",
                             get_string(card, "name"));
}

static void note_if_filtered_out(struct diagnosis *diagnosis)
{
    bool any_empty = false;
    FOR_EACH (device, diagnosis->devices) {
        if (has(device, "checks") && !has(device, "empty_check"))
            return;
        any_empty |= has(device, "empty_check");
    }
    if (!any_empty)
        return;
    AUTO_FREE char *filter = filter_as_options(diagnosis->request);
    AUTO_FREE char *reason = format("%s leaves nothing to run", filter);
    json_t *finding = finding_add(diagnosis, CHECK_INCOMPLETE, WARNING, NULL, reason, NULL);
    FOR_EACH (device, diagnosis->devices)
        if (has(device, "empty_check"))
            finding_evidence(finding, "%s was only listed: %s.", get_string(device, "id"),
                             get_string(device, "skipped"));
    finding_fix(finding, NULL,
                "Widen the filter or raise --level. Some ops and types run only with --app; "
                "without a filter, -v shows those of each device.");
}

void rule_incomplete(struct diagnosis *diagnosis)
{
    note_if_unbuilt(diagnosis);
    const json_t *inspection = get(diagnosis->facts, "inspection");
    if (has(diagnosis->facts, "interrupted_by"))
        finding_once(diagnosis, CHECK_INCOMPLETE, WARNING, NULL, "interrupted", NULL);
    if (run_died(inspection))
        evidence_of_death(finding_once(diagnosis, CHECK_INCOMPLETE, WARNING, NULL,
                                       "the system could not be inspected", NULL),
                          inspection);
    note_if_cut_short(diagnosis, inspection, "The inspection of the system");
    const char *id = NULL;
    json_t *api = NULL;
    json_object_foreach (get(diagnosis->facts, "apis"), id, api) {
        note_if_cut_short(diagnosis, get(api, "listing"), api_title(id));
        note_if_cut_short(diagnosis, get(api, "measuring"), "The query of free memory");
        FOR_EACH (driver, get(api, "drivers"))
            note_if_cut_short(diagnosis, get(driver, "listing"),
                              base_name(get_string(driver, "library")));
    }
    FOR_EACH (device, diagnosis->devices)
        FOR_EACH (check, get(device, "checks"))
            note_if_cut_short(diagnosis, check, get_string(device, "id"));
    note_if_filtered_out(diagnosis);
}

static bool explains_a_match(const struct diagnosis *diagnosis, const json_t *finding,
                             const struct selector *selector)
{
    FOR_EACH (gap, get(finding, "explains")) {
        json_auto_t *device = json_copy(find_by(diagnosis->cards, "key", get_string(gap, "card")));
        set_string(device, "type", "gpu");
        set_string(device, "api", has(gap, "api") ? get_string(gap, "api") : selector->api);
        struct selector by_card = *selector;
        by_card.index = -1;
        /* A card that works some other way counts already, unless this very API is asked for. */
        if (selector_matches(&by_card, device) &&
            (*selector->api || !card_is_ready(diagnosis, get_string(gap, "card"))))
            return true;
    }
    return false;
}

/* With an app, a requirement is about what the app can use, unless it names one of doctor's own
 * devices or an API that ggml has no backend for. */
static bool is_candidate(const struct diagnosis *diagnosis, const struct selector *selector,
                         const json_t *device)
{
    bool is_about_app = !*selector->api || (api_has_backend(selector->api) && selector->index < 0);
    bool lacks_backend = *selector->api && app_has_ggml(diagnosis) &&
                         !find_by(get(diagnosis->facts, "app.backends"), "name", selector->api);
    return selector_matches(selector, device) &&
           (!is_about_app || (device_vouches(diagnosis, device) &&
                              (!lacks_backend || string_is(device, "api", "ggml"))));
}

/* Whether the device is counted, itself or as another view of its card. */
static bool is_counted(const struct diagnosis *diagnosis, const struct selector *selector,
                       const json_t *device)
{
    FOR_EACH (other, diagnosis->devices)
        if (device_is_ready(other) && is_candidate(diagnosis, selector, other) &&
            same(selector_unit(selector, other), selector_unit(selector, device)))
            return true;
    return false;
}

/* 0 for a finding that cannot be why too few devices match, and more for a surer one. */
static int likelihood(const struct diagnosis *diagnosis, const json_t *finding,
                      const struct selector *selector)
{
    bool fits_api = string_is(finding, "backend", selector->api) || !*selector->api ||
                    string_is(finding, "api", selector->api) ||
                    array_has_string(get(finding, "restores"), selector->api);
    bool driver_died = has(finding, "crash") && !finding_is(finding, PROGRAM_CRASH) &&
                       !finding_is(finding, FREE_MEMORY_QUERY_FAILED);
    bool took_devices = finding_is(finding, APP_MISSES_GPU) ||
                        finding_is(finding, APP_RUNS_ON_CPU) || get_flag(finding, "stops_app") ||
                        finding_is(finding, GPU_UNUSABLE) || get_flag(finding, "unloadable") ||
                        driver_died || finding_is(finding, ENUMERATION_FAILED) ||
                        finding_is(finding, OPENCL_ICD_CONFLICT) ||
                        finding_is(finding, DRIVER_CONFLICT) || finding_is(finding, NO_DEVICE);
    bool fits = false;
    const json_t *device = find_by(diagnosis->devices, "id", get_string(finding, "device"));
    if (has(finding, "device"))
        fits = finding_severity(finding) > INFO && selector_matches(selector, device) &&
               !is_counted(diagnosis, selector, device);
    else if (get_count(finding, "explains"))
        fits = explains_a_match(diagnosis, finding, selector);
    else if (finding_is(finding, GPU_UNUSABLE) && finding_severity(finding) == INFO)
        fits = !*selector->api && !*selector->pci && !same(selector->type, "cpu");
    else
        fits =
            fits_api && (has(finding, "restores") || (*selector->api && has(finding, "explains")) ||
                         (took_devices && finding_severity(finding) > INFO));
    const json_t *root = finding_root(diagnosis, finding);
    return fits ? 1 + (int)finding_severity(finding) + (has(root, "restores") ? 3 : 0) : 0;
}

static void blame_likeliest(const struct diagnosis *diagnosis, json_t *consequence,
                            const struct selector *selector)
{
    const json_t *likeliest = NULL;
    int highest = 0;
    FOR_EACH (finding, diagnosis->findings) {
        /* These come last and cause nothing, and there may be thousands. */
        if (finding_is(finding, REQUIREMENT_UNMET))
            break;
        int score = finding == consequence ? 0 : likelihood(diagnosis, finding, selector);
        if (score > highest) {
            likeliest = finding;
            highest = score;
        }
    }
    finding_blame(diagnosis, consequence, likeliest);
}

static bool has_gpu(const struct diagnosis *diagnosis)
{
    FOR_EACH (card, diagnosis->cards)
        if (!has(card, "can_compute") || get_flag(card, "can_compute"))
            return true;
    return false;
}

static void describe_lack_of_gpu(const struct diagnosis *diagnosis, json_t *finding)
{
    bool is_sure =
        get_flag(diagnosis->facts, "pci.visible") && !get_flag(diagnosis->facts, "system.wsl2");
    AUTO_FREE char *lack = format("This machine %s no GPU%s", is_sure ? "has" : "shows",
                                  json_array_size(diagnosis->cards) ? " that can compute" : "");
    /* A broken driver for the CPU is why nothing is listed, and not why there is no GPU. */
    if (has(finding, "caused_by"))
        finding_evidence(finding, "%s.", lack);
    else
        set_string(finding, "title", lack);
    finding_evidence(finding, "ggml programs will run models on the CPU, which needs no driver. A "
                              "build that links CUDA, HIP or SYCL may not start.");
    finding_fix(
        finding, NULL,
        "To test a program's own kernels on the CPU, name it with --app. If there should be "
        "a GPU, see that it is %s.",
        is_sure ? "seated, switched on in the firmware, or passed to this virtual machine"
                : "passed to this container or virtual machine");
}

void rule_no_device(struct diagnosis *diagnosis)
{
    if (!diagnosis_runs_kernels(diagnosis) || get_count(diagnosis->request, "devices") ||
        finding_of_kind(diagnosis, CHECK_INCOMPLETE) ||
        finding_of_kind(diagnosis, GPU_NOT_TESTED) || has(diagnosis->facts, "app"))
        return;
    FOR_EACH (device, diagnosis->devices)
        if (has(device, "checks") || has(device, "empty_check"))
            return;
    json_t *finding = finding_add(diagnosis, NO_DEVICE, ERROR, NULL, NULL);
    blame_likeliest(diagnosis, finding, &(struct selector){.index = -1});
    if (!has_gpu(diagnosis))
        describe_lack_of_gpu(diagnosis, finding);
    if (has(finding, "caused_by"))
        return;
    FOR_EACH (api, diagnosis->apis) {
        AUTO_FREE char *summary = runtime_summary(api);
        if (runtime_has_loader(api))
            finding_evidence(finding, "%s: %s.", api_title(get_string(api, "api")), summary);
        else
            finding_evidence(finding, "%s: no loader is installed (%s).",
                             api_title(get_string(api, "api")), get_string(api, "loader.name"));
    }
}

/* Each takes in those before it. */
enum hope { PASSED, BUSY, UNTESTED };

static size_t count_distinct(const struct diagnosis *diagnosis, const struct selector *selector,
                             enum hope hope)
{
    AUTO_STRINGS struct strings seen = {0};
    FOR_EACH (device, diagnosis->devices) {
        bool counts =
            device_is_ready(device) || (hope >= BUSY && string_is(device, "status", "busy")) ||
            (hope >= UNTESTED && get_flag(device, "untested") && get_flag(device, "as_given"));
        if (counts && is_candidate(diagnosis, selector, device))
            strings_add_unique(&seen, selector_unit(selector, device));
    }
    return seen.count;
}

static json_t *add_unmet(struct diagnosis *diagnosis, const char *option, const char *text,
                         enum severity severity)
{
    AUTO_FREE char *usage = format("%s %s", option, text);
    json_t *finding = finding_add(diagnosis, REQUIREMENT_UNMET, severity, text, usage, NULL);
    struct selector selector = selector_from(text);
    set_string(finding, "api", selector.api);
    set_string(finding, "selector", text);
    if (severity == ERROR)
        blame_likeliest(diagnosis, finding, &selector);
    return finding;
}

static void describe_candidates(const struct diagnosis *diagnosis, json_t *finding,
                                const struct selector *selector)
{
    AUTO_TEXT struct text others = {0};
    bool any_match = false;
    FOR_EACH (device, diagnosis->devices) {
        const char *id = get_string(device, "id");
        any_match |= selector_matches(selector, device);
        if (!selector_matches(selector, device))
            text_add_item(&others, "; ", "%s, %s (%s)", id, get_string(device, "name"),
                          type_title(get_string(device, "type")));
        else if (!is_candidate(diagnosis, selector, device))
            finding_evidence(finding, "%s does not count, since it says nothing about the app.",
                             id);
        else if (has(device, "skipped"))
            finding_evidence(finding, "%s was only listed: %s.", id, get_string(device, "skipped"));
        else if (!get_flag(device, "as_given"))
            finding_evidence(finding, "%s is listed only when its driver is alone.", id);
        else if (!device_is_ready(device))
            finding_evidence(finding, "%s %s.", id,
                             string_is(device, "status", "busy") ? "is busy" : "failed");
    }
    if (!any_match)
        finding_evidence(
            finding, others.length ? "No device matches. There is: %s." : "No device is listed.%s",
            text_view(&others));
}

static void judge_selection(struct diagnosis *diagnosis, const char *text)
{
    struct selector selector = selector_from(text);
    FOR_EACH (device, diagnosis->devices)
        if (selector_matches(&selector, device) &&
            (has(device, "checks") || has(device, "empty_check") || get_flag(device, "untested") ||
             !diagnosis_runs_kernels(diagnosis)))
            return;
    describe_candidates(diagnosis, add_unmet(diagnosis, "--device", text, ERROR), &selector);
}

static bool current_folder_could_meet(const struct diagnosis *diagnosis,
                                      const struct selector *selector)
{
    size_t count = 0;
    FOR_EACH (card, diagnosis->cards)
        count += current_folder_serves(diagnosis, card,
                                       same(selector->api, "ggml") ? "" : selector->api);
    return count >= selector->count;
}

static void judge_requirement(struct diagnosis *diagnosis, const char *text)
{
    struct selector selector = selector_from(text);
    size_t passing = count_distinct(diagnosis, &selector, PASSED);
    if (passing >= selector.count)
        return;
    bool only_for_now = count_distinct(diagnosis, &selector, BUSY) >= selector.count;
    bool could_be_met = count_distinct(diagnosis, &selector, UNTESTED) >= selector.count;
    could_be_met |= current_folder_could_meet(diagnosis, &selector);
    json_t *finding = add_unmet(diagnosis, "--require", text, could_be_met ? INFO : ERROR);
    finding_evidence(finding, "It asks for %u, and %zu passed.", selector.count, passing);
    describe_candidates(diagnosis, finding, &selector);
    if (only_for_now) {
        finding_blame(diagnosis, finding, finding_of_kind(diagnosis, DEVICE_BUSY));
    } else if (could_be_met) {
        set_flag(finding, "awaits_test", true);
        finding_blame(diagnosis, finding, finding_of_kind(diagnosis, GPU_NOT_TESTED));
    }
}

void rule_requirements(struct diagnosis *diagnosis)
{
    /* What did not get its turn has not failed. */
    if (finding_of_kind(diagnosis, CHECK_INCOMPLETE) || get_flag(diagnosis->request, "no_load"))
        return;
    FOR_EACH (text, get(diagnosis->request, "devices"))
        judge_selection(diagnosis, string_of(text));
    FOR_EACH (text, get(diagnosis->request, "require"))
        judge_requirement(diagnosis, string_of(text));
}
