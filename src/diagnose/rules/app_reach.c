/* Which cards the app reaches, and which of the machine's faults lie on its path. */
#include "base/backends.h"
#include "diagnose/app.h"
#include "diagnose/reach.h"
#include "diagnose/rules.h"
#include "survey/outcome.h"

static bool is_for(const json_t *finding, const json_t *card)
{
    return (finding_is(finding, BACKEND_SKIPPED) || finding_is(finding, BACKEND_INIT_FAILED)) &&
           backend_serves_vendor(get_string(finding, "backend"), get_string(card, "vendor_id"));
}

static bool is_reached(const struct diagnosis *diagnosis, const json_t *card)
{
    return app_was_started(diagnosis) ? app_device_on(diagnosis, card, false) != NULL
                                      : app_backend_for(diagnosis, card, true) != NULL;
}

static bool reaches_a_card(const struct diagnosis *diagnosis)
{
    FOR_EACH (card, diagnosis->cards)
        if (is_reached(diagnosis, card))
            return true;
    return false;
}

/* Beside a discrete GPU, ggml's backends leave an integrated one out by design. */
static bool is_passed_over(const struct diagnosis *diagnosis, const json_t *card)
{
    bool integrated = has(card, "discrete") && !get_flag(card, "discrete");
    FOR_EACH (device, diagnosis->devices)
        integrated |=
            string_is(device, "card", get_string(card, "key")) && get_flag(device, "integrated");
    return reaches_a_card(diagnosis) &&
           (integrated || has(diagnosis->facts, "variables.values.GGML_VK_VISIBLE_DEVICES") ||
            has(diagnosis->facts, "variables.values.GGML_OPENCL_DEVICE"));
}

static json_t *cause_of_miss(const struct diagnosis *diagnosis, const json_t *card)
{
    json_t *cause = NULL;
    FOR_EACH (finding, diagnosis->findings)
        if (is_for(finding, card) &&
            (!cause || finding_severity(finding) > finding_severity(cause)))
            cause = finding;
    return cause ? cause : cause_of_gap(diagnosis, card, app_backend_for(diagnosis, card, false));
}

static void report_miss(struct diagnosis *diagnosis, const json_t *card)
{
    const char *backend = app_backend_for(diagnosis, card, false);
    json_t *finding =
        finding_add(diagnosis, APP_MISSES_GPU, is_passed_over(diagnosis, card) ? INFO : ERROR,
                    get_string(card, "key"), get_string(card, "name"), NULL);
    set_string(finding, "card", get_string(card, "key"));
    set_string(finding, "api", "ggml");
    set_string(finding, "backend", backend);
    finding_blame(diagnosis, finding, cause_of_miss(diagnosis, card));
    if (!has(finding, "caused_by"))
        finding_evidence(finding,
                         "Its %s backend is for such cards, and offers nothing on this one.",
                         backend_title(backend));
    if (!reaches_a_card(diagnosis))
        finding_evidence(finding, "Models will run on the CPU.");
}

static void report_no_backend(struct diagnosis *diagnosis, const json_t *card)
{
    AUTO_STRINGS struct strings names = {0};
    FOR_EACH (backend, get(diagnosis->facts, "app.backends"))
        strings_add_unique(&names, backend_title(get_string(backend, "name")));
    AUTO_FREE char *has_these = strings_join(&names, ", ");
    json_t *finding =
        finding_once(diagnosis, APP_RUNS_ON_CPU, WARNING, NULL, get_string(card, "name"), NULL);
    set_string(finding, "api", "ggml");
    finding_evidence(finding, "It has no backend for this card%s%s.", names.count ? ", only " : "",
                     has_these);
    static const char *const choices[][2] = {{"cuda", "CUDA"}, {"hip", "HIP"}, {"sycl", "SYCL"}};
    for (size_t i = 0; i < COUNT_OF(choices) && !get_count(finding, "fixes"); i++)
        if (backend_serves_vendor(choices[i][0], get_string(card, "vendor_id")))
            finding_fix(finding, NULL,
                        "Take a build for %s or Vulkan, or configure yours with -DGGML_%s=ON or "
                        "-DGGML_VULKAN=ON.",
                        choices[i][1], choices[i][1]);
}

/* ggml aborts when a card that others have filled gives it no context. */
static bool is_busy(const struct diagnosis *diagnosis, const json_t *card)
{
    FOR_EACH (finding, diagnosis->findings)
        if (finding_is(finding, DEVICE_BUSY) && string_is(finding, "card", get_string(card, "key")))
            return true;
    return false;
}

static void judge_card(struct diagnosis *diagnosis, const json_t *card)
{
    if ((has(card, "can_compute") && !get_flag(card, "can_compute")) || get_flag(card, "withheld"))
        return;
    FOR_EACH (finding, diagnosis->findings) {
        if (is_for(finding, card) && is_busy(diagnosis, card) &&
            finding_mentions(finding, "out of memory"))
            finding_set_severity(finding, INFO);
        else if (is_for(finding, card) && get_flag(finding, "unloadable") &&
                 is_reached(diagnosis, card) &&
                 !find_by(diagnosis->devices, "backend", get_string(finding, "backend")))
            finding_set_severity(finding, WARNING);
    }
    if (is_reached(diagnosis, card) || is_busy(diagnosis, card))
        return;
    if (app_backend_for(diagnosis, card, false))
        report_miss(diagnosis, card);
    else if (!reaches_a_card(diagnosis))
        report_no_backend(diagnosis, card);
}

static bool can_tell_reach(const struct diagnosis *diagnosis)
{
    const json_t *ggml = diagnosis_api(diagnosis, "ggml");
    const json_t *registry = get(ggml, "listing");
    FOR_EACH (api, diagnosis->apis)
        if (run_was_cut_short(get(api, "listing")))
            return false;
    FOR_EACH (driver, get(ggml, "drivers"))
        if (run_was_cut_short(get(driver, "listing")))
            return false;
    return get_flag(diagnosis->facts, "libraries.recorded") &&
           !get_count(diagnosis->request, "devices") &&
           (!app_was_started(diagnosis) ||
            (run_finished(registry) && get_flag(registry, "result.loaded")));
}

/* Where no worker has tried, a plugin that cannot load is known from its files alone. */
static void weigh_unloaded_plugins(struct diagnosis *diagnosis)
{
    FOR_EACH (driver, get(diagnosis_api(diagnosis, "ggml"), "drivers")) {
        json_t *fault = library_fault_of(diagnosis, driver, INFO);
        bool stops_all = fault && finding_severity(fault) == INFO;
        FOR_EACH (file, get(driver, "files"))
            stops_all &= array_has_string(get(fault, "backends"), string_of(file));
        if (stops_all && string_is(driver, "backend", "cpu"))
            finding_set_severity(fault, ERROR);
        FOR_EACH (card, stops_all ? diagnosis->cards : NULL)
            if (backend_serves_vendor(get_string(driver, "backend"),
                                      get_string(card, "vendor_id")) &&
                finding_severity(fault) == INFO)
                finding_set_severity(fault, WARNING);
    }
}

void rule_app_reach(struct diagnosis *diagnosis)
{
    if (get_flag(diagnosis->request, "no_load"))
        weigh_unloaded_plugins(diagnosis);
    FOR_EACH (card, app_has_ggml(diagnosis) && can_tell_reach(diagnosis) ? diagnosis->cards : NULL)
        judge_card(diagnosis, card);
}

static bool is_on_path(const struct diagnosis *diagnosis, const json_t *finding)
{
    const char *api = get_string(finding, "api");
    if (same(api, "ggml") || contains_word("app toolchain program", get_string(finding, "link")))
        return true;
    const json_t *card = find_by(diagnosis->cards, "key", get_string(finding, "card"));
    if (!app_uses_api(diagnosis, api) || (has(finding, "device") && !card))
        return false;
    /* The app's own kernels passing does not make up for wrong results on the same card. */
    return !app_was_started(diagnosis) ||
           (finding_is(finding, WRONG_RESULTS) && app_device_on(diagnosis, card, false));
}

/* What causes one of the app's errors becomes an error again when the findings settle. */
void rule_app_path(struct diagnosis *diagnosis)
{
    if (!app_has_ggml(diagnosis) || get_count(diagnosis->request, "devices"))
        return;
    FOR_EACH (finding, diagnosis->findings)
        if (finding_severity(finding) == ERROR && !is_on_path(diagnosis, finding))
            finding_set_severity(finding, WARNING);
}
