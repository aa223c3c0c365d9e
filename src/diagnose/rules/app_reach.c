/* Which cards the app reaches, and which of the machine's faults lie on its path. */
#include "base/apis.h"
#include "diagnose/app.h"
#include "diagnose/cards.h"
#include "diagnose/fixes.h"
#include "diagnose/ollama.h"
#include "diagnose/reach.h"
#include "diagnose/rules.h"
#include "diagnose/windows_fixes.h"
#include "report/outcome.h"

/* sysfs does not say which of AMD's GPUs are integrated, but these show little memory. */
#define MOST_INTEGRATED_BYTES ((long long)2 << 30)

#define SWITCH_ON "Switch it on, for ollama's service too"

static bool is_for(const json_t *finding, const json_t *card)
{
    return (finding_is(finding, BACKEND_SKIPPED) || finding_is(finding, BACKEND_INIT_FAILED)) &&
           (!has(finding, "card") || string_is(finding, "card", get_string(card, "key"))) &&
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

static bool seems_integrated(const struct diagnosis *diagnosis, const json_t *card)
{
    return card_is_integrated(diagnosis, card) ||
           (!has(card, "discrete") && has(card, "video_memory") &&
            get_integer(card, "video_memory") <= MOST_INTEGRATED_BYTES);
}

/* Whether a variable picks the devices of a backend that could have listed this card. */
static bool is_deselected(const struct diagnosis *diagnosis, const json_t *card)
{
    static const char *const choices[][2] = {{"vulkan", "GGML_VK_VISIBLE_DEVICES"},
                                             {"opencl", "GGML_OPENCL_DEVICE"}};
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (has(get(diagnosis->facts, "variables.values"), choices[i][1]) &&
            app_uses_api(diagnosis, choices[i][0], card))
            return true;
    return false;
}

/* Beside a discrete GPU, ggml's backends leave an integrated one out by design. */
static bool is_passed_over(const struct diagnosis *diagnosis, const json_t *card)
{
    return reaches_a_card(diagnosis) &&
           (seems_integrated(diagnosis, card) || is_deselected(diagnosis, card));
}

static json_t *cause_of_miss(const struct diagnosis *diagnosis, const json_t *card)
{
    json_t *cause = NULL;
    FOR_EACH (finding, diagnosis->findings)
        if (is_for(finding, card) &&
            (!cause || finding_severity(finding) > finding_severity(cause)))
            cause = finding;
    FOR_EACH (backend, get(diagnosis->facts, "app.backends"))
        if (!cause &&
            backend_serves_vendor(get_string(backend, "name"), get_string(card, "vendor_id")))
            cause = library_fault_that_stops(diagnosis, get_string(backend, "path"));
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

static void advise_switching_on(const struct diagnosis *diagnosis, json_t *finding,
                                const json_t *card)
{
    FOR_EACH (backend, get(diagnosis->facts, "app.switched_off")) {
        if (get_count(finding, "fixes") ||
            !backend_serves_vendor(get_string(backend, "name"), get_string(card, "vendor_id")))
            continue;
        if (has(backend, "reason")) {
            finding_evidence(finding, "ollama does not use %s: %s.", get_string(backend, "path"),
                             get_string(backend, "reason"));
            continue;
        }
        finding_evidence(finding, "ollama does not use %s with these variables.",
                         get_string(backend, "path"));
        json_auto_t *changes = json_copy(get(backend, "switch"));
        if (ollama_drops_integrated(diagnosis, get_string(backend, "name"), card))
            set_string(changes, "OLLAMA_IGPU_ENABLE", "1");
        fix_by_environment(finding, changes, SWITCH_ON);
    }
}

/* Returns whether ollama has a backend for the card, and leaves the card out. */
static bool explain_leaving_out(const struct diagnosis *diagnosis, json_t *finding,
                                const json_t *card)
{
    bool has_backend = false;
    FOR_EACH (backend, get(diagnosis->facts, "app.backends")) {
        const char *name = get_string(backend, "name");
        if (!backend_serves_vendor(name, get_string(card, "vendor_id")))
            continue;
        has_backend = true;
        if (!ollama_drops_integrated(diagnosis, name, card))
            continue;
        finding_evidence(finding, "ollama leaves out this integrated GPU.");
        json_auto_t *changes = json_pack("{ss}", "OLLAMA_IGPU_ENABLE", "1");
        if (!get_count(finding, "fixes"))
            fix_by_environment(finding, changes, SWITCH_ON);
    }
    FOR_EACH (device, diagnosis->devices)
        if (get_flag(device, "left_out") && string_is(device, "card", get_string(card, "key")) &&
            !ollama_drops_integrated(diagnosis, get_string(device, "backend"), card))
            finding_evidence(finding, "%s: %s.", get_string(device, "driver"),
                             get_string(device, "skipped"));
    return has_backend;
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
    if (!explain_leaving_out(diagnosis, finding, card))
        finding_evidence(finding, "It has no backend for this card%s%s.",
                         names.count ? ", only " : "", has_these);
    advise_switching_on(diagnosis, finding, card);
    static const char *const choices[][2] = {{"cuda", "CUDA"}, {"hip", "HIP"}, {"sycl", "SYCL"}};
    for (size_t i = 0; i < COUNT_OF(choices) && !get_count(finding, "fixes"); i++)
        if (backend_serves_vendor(choices[i][0], get_string(card, "vendor_id")))
            finding_fix(finding, NULL,
                        "Take a build for %s or Vulkan, or configure yours with -DGGML_%s=ON or "
                        "-DGGML_VULKAN=ON.",
                        choices[i][1], choices[i][1]);
}

static bool is_busy(const struct diagnosis *diagnosis, const json_t *card)
{
    FOR_EACH (finding, diagnosis->findings)
        if (finding_is(finding, DEVICE_BUSY) && string_is(finding, "card", get_string(card, "key")))
            return true;
    return false;
}

/* ggml aborts when a card that others have filled gives it no context. */
static void excuse_contention(struct diagnosis *diagnosis, const json_t *card)
{
    FOR_EACH (finding, is_busy(diagnosis, card) ? diagnosis->findings : NULL)
        if (is_for(finding, card) && finding_mentions(finding, "out of memory"))
            finding_set_severity(finding, INFO);
}

/* With --device, a card matters if one of doctor's own devices on it is selected. */
static bool matters(const struct diagnosis *diagnosis, const json_t *card)
{
    if ((has(card, "can_compute") && !get_flag(card, "can_compute")) || get_flag(card, "withheld"))
        return false;
    const char *backend = app_backend_for(diagnosis, card, false);
    bool can_tell = app_was_started(diagnosis) || !backend;
    FOR_EACH (device, can_tell ? diagnosis->devices : NULL)
        if (string_is(device, "card", get_string(card, "key")) && has(device, "checks"))
            return true;
    return !get_count(diagnosis->request, "devices");
}

/* SYCL's own devices have a `backend` too, with some of the same names. */
static bool app_lists_device_of(const struct diagnosis *diagnosis, const char *backend)
{
    return find_by(get(diagnosis_api(diagnosis, "ggml"), "devices"), "backend", backend) != NULL;
}

static void judge_card(struct diagnosis *diagnosis, const json_t *card)
{
    bool may_be_contention = is_busy(diagnosis, card);
    FOR_EACH (finding, diagnosis->findings) {
        if (!is_for(finding, card) || !get_flag(finding, "unloadable"))
            continue;
        bool has_twin = app_lists_device_of(diagnosis, get_string(finding, "backend"));
        may_be_contention &= has_twin;
        if (is_reached(diagnosis, card) && !has_twin && !get_count(diagnosis->request, "devices"))
            finding_set_severity(finding, WARNING);
    }
    if (is_reached(diagnosis, card) || current_folder_serves(diagnosis, card, ""))
        return;
    if (!app_backend_for(diagnosis, card, false)) {
        if (!reaches_a_card(diagnosis))
            report_no_backend(diagnosis, card);
    } else if (!may_be_contention) {
        report_miss(diagnosis, card);
    }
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
    /* Only the recorded tree of a Linux machine may lack its libraries. */
    return (get_flag(diagnosis->facts, "libraries.recorded") ||
            diagnosis_is_of_windows(diagnosis)) &&
           (!app_was_started(diagnosis) ||
            (run_finished(registry) && get_flag(registry, "result.loaded")));
}

/* The fault that stops the first of a backend's variants, if none of them can load. */
static json_t *fault_that_stops_all(const struct diagnosis *diagnosis, const char *name)
{
    json_t *first = NULL;
    FOR_EACH (backend, get(diagnosis->facts, "app.backends")) {
        if (!string_is(backend, "name", name))
            continue;
        json_t *fault = library_fault_that_stops(diagnosis, get_string(backend, "path"));
        if (!fault)
            return NULL;
        first = first ? first : fault;
    }
    return first;
}

/* Where no worker has tried, a plugin that cannot load is known from its files alone. */
static void weigh_unloaded_plugins(struct diagnosis *diagnosis)
{
    FOR_EACH (backend, get(diagnosis->facts, "app.backends")) {
        const char *name = get_string(backend, "name");
        json_t *fault = fault_that_stops_all(diagnosis, name);
        if (fault && same(name, "cpu"))
            finding_set_severity(fault, app_has_built_in_cpu(diagnosis) ? WARNING : ERROR);
        FOR_EACH (card, fault ? diagnosis->cards : NULL)
            if (backend_serves_vendor(name, get_string(card, "vendor_id")) &&
                finding_severity(fault) == INFO)
                finding_set_severity(fault, WARNING);
    }
}

void rule_app_reach(struct diagnosis *diagnosis)
{
    if (get_flag(diagnosis->request, "no_load"))
        weigh_unloaded_plugins(diagnosis);
    FOR_EACH (card, app_has_ggml(diagnosis) ? diagnosis->cards : NULL) {
        excuse_contention(diagnosis, card);
        if (can_tell_reach(diagnosis) && matters(diagnosis, card))
            judge_card(diagnosis, card);
    }
}
