/* Each card's standing: which APIs reach it, why the others do not, and whether that is a fault. */
#include "diagnose/cards.h"
#include "base/apis.h"
#include "diagnose/evidence.h"
#include "diagnose/inventory.h"
#include "diagnose/reach.h"
#include "diagnose/rules.h"
#include "diagnose/rules/cards.h"
#include "diagnose/windows_fixes.h"
#include "report/outcome.h"

static bool is_withheld(const struct diagnosis *diagnosis, const json_t *card)
{
    FOR_EACH (api, diagnosis->apis)
        if (get_flag(cause_of_gap(diagnosis, card, get_string(api, "api")), "deliberate"))
            return true;
    return false;
}

static bool has_device_on(const struct diagnosis *diagnosis, const json_t *card, const char *status)
{
    FOR_EACH (device, diagnosis->devices)
        if (string_is(device, "card", get_string(card, "key")) &&
            string_is(device, "status", status))
            return true;
    return false;
}

static bool another_card_works(const struct diagnosis *diagnosis, const json_t *card)
{
    FOR_EACH (other, diagnosis->cards)
        if (other != card && card_works(diagnosis, other))
            return true;
    return false;
}

/* llama.cpp takes an integrated GPU only when there is no other, so nobody need set one up beside a
 * card that works. What WSL2 lets doctor infer may be such a GPU. */
static bool is_spare(const struct diagnosis *diagnosis, const json_t *card)
{
    if (!card_is_integrated(diagnosis, card) && !get_flag(card, "inferred"))
        return false;
    FOR_EACH (other, diagnosis->cards)
        if (other != card && !card_is_integrated(diagnosis, other) && card_works(diagnosis, other))
            return true;
    return false;
}

static bool is_idle(const struct diagnosis *diagnosis, const json_t *card)
{
    return !card_works(diagnosis, card) && !has_device_on(diagnosis, card, "failed") &&
           is_spare(diagnosis, card);
}

/* How bad it is that an API misses a card that works some other way. */
static enum severity severity_of_gap(const struct diagnosis *diagnosis, const json_t *card,
                                     const json_t *api)
{
    if (string_is(api, "api", "opencl") || string_is(api, "api", "vulkan"))
        return INFO;
    /* AMD's driver installs HIP with every card, and HIP supports few of them. */
    if (string_is(api, "api", "hip") && diagnosis_is_of_windows(diagnosis))
        return INFO;
    if (!string_is(api, "api", "level_zero"))
        return has(api, "loader.path") &&
                       (!string_is(api, "api", "cuda") || has_nvidias_driver(card))
                   ? WARNING
                   : INFO;
    /* Only SYCL needs Level Zero, and an app that needs SYCL makes its absence an error. */
    if (!makers_driver(api, card) || !has(api, "loader.path"))
        return INFO;
    return get_flag(card, "legacy") || is_spare(diagnosis, card) ? WARNING : ERROR;
}

static char *reason_for_gap(const struct diagnosis *diagnosis, const json_t *card,
                            const json_t *api)
{
    const json_t *cause = cause_of_gap(diagnosis, card, get_string(api, "api"));
    if (cause)
        return must_copy(get_string(finding_root(diagnosis, cause), "title"));
    if (!runtime_has_loader(api))
        return must_copy("not installed");
    if (has(api, "listing.result.init_error"))
        return describe_failure(get(api, "listing.result.init_error"));
    return must_copy("its drivers do not list this card");
}

static void describe_reach(const struct diagnosis *diagnosis, json_t *card, const json_t *api)
{
    const char *id = get_string(api, "api");
    if (!api_reaches(diagnosis, api, card) && !is_gap(diagnosis, card, id))
        return;
    json_t *reach = append(card, "apis", json_pack("{ss ss}", "api", id, "state", "installed"));
    FOR_EACH (device, diagnosis->devices)
        if (string_is(device, "api", id) && string_is(device, "card", get_string(card, "key")) &&
            get_flag(device, "as_given") && !string_is(reach, "state", "ok"))
            set_string(reach, "state", get_string(device, "status"));
    if (!is_gap(diagnosis, card, id))
        return;
    AUTO_FREE char *reason = reason_for_gap(diagnosis, card, api);
    set_string(reach, "state", "not listed");
    set_string(reach, "reason", reason);
    bool is_a_way = !same(id, "sycl") && (!same(id, "hip") || has(api, "loader.path"));
    set_flag(reach, "needed",
             !is_idle(diagnosis, card) && ((is_a_way && !card_is_reached(diagnosis, card)) ||
                                           severity_of_gap(diagnosis, card, api) > INFO));
}

static int weight_of(const struct diagnosis *diagnosis, const json_t *cause)
{
    const json_t *root = finding_root(diagnosis, cause);
    int by_evidence = has(root, "restores") ? 2 : finding_severity(root) > INFO;
    return by_evidence * FINDING_KIND_COUNT + (FINDING_KIND_COUNT - (int)finding_kind_of(root));
}

/* A proven cause beats a likely one, which beats software that is merely absent. That is no cause
 * at all while a driver that is installed fails for an unknown reason. */
static json_t *best_cause(const struct diagnosis *diagnosis, const json_t *card)
{
    json_t *best = NULL;
    bool has_mystery = false;
    FOR_EACH (api, diagnosis->apis) {
        const char *id = get_string(api, "api");
        json_t *cause = is_gap(diagnosis, card, id) ? cause_of_gap(diagnosis, card, id) : NULL;
        has_mystery |= is_open_gap(diagnosis, card, id) && makers_driver(api, card);
        if (cause && (!best || weight_of(diagnosis, cause) > weight_of(diagnosis, best)))
            best = cause;
    }
    best = best ? best : cause_of_gap(diagnosis, card, NULL);
    return best && (!has_mystery || finding_severity(finding_root(diagnosis, best)) > INFO) ? best
                                                                                            : NULL;
}

static json_t *ggmls_refusal(const struct diagnosis *diagnosis, const json_t *card)
{
    json_t *cause = cause_of_gap(diagnosis, card, "vulkan");
    return finding_is(cause, GGML_BACKEND_WOULD_FAIL) ? cause : NULL;
}

static void report_unusable(struct diagnosis *diagnosis, const json_t *card)
{
    json_t *cause = best_cause(diagnosis, card);
    if (ggmls_refusal(diagnosis, card) && finding_severity(finding_root(diagnosis, cause)) == INFO)
        cause = ggmls_refusal(diagnosis, card);
    bool is_note = is_idle(diagnosis, card);
    json_t *finding = finding_add(diagnosis, GPU_UNUSABLE, is_note ? INFO : ERROR,
                                  get_string(card, "pci"), get_string(card, "name"), NULL);
    set_string(finding, "card", get_string(card, "key"));
    finding_blame(diagnosis, finding, cause);
    FOR_EACH (device, diagnosis->devices)
        if (string_is(device, "card", get_string(card, "key")) && has(device, "skipped"))
            finding_evidence(finding, "%s was only listed: %s.", get_string(device, "id"),
                             get_string(device, "skipped"));
    FOR_EACH (reach, cause ? NULL : get(card, "apis"))
        if (has(reach, "reason"))
            finding_evidence(finding, "%s: %s.", api_title(get_string(reach, "api")),
                             get_string(reach, "reason"));
    AUTO_FREE char *waiver = format("doctor --ignore gpu-unusable@pci:%s", get_string(card, "pci"));
    if (get_flag(card, "inferred"))
        finding_evidence(finding, "WSL2 does not show which GPUs there are. Its maker's software "
                                  "is installed, and no API lists it.");
    if (is_note)
        finding_fix(finding, NULL,
                    "Nothing, unless you want it to compute: programs take the card that passes.");
    else if (cause && has(card, "pci") && another_card_works(diagnosis, card))
        finding_fix(finding, waiver, "If this card is not meant to compute:");
    FOR_EACH (api, cause ? NULL : diagnosis->apis)
        if (makers_driver(api, card))
            evidence_of_output(finding, get(api, "listing"));
}

/* Returns whether an API lists the card and had no kernel for it, and nothing else has tried it. */
static bool note_if_untested(struct diagnosis *diagnosis, const json_t *card)
{
    if (card_works(diagnosis, card) || has_device_on(diagnosis, card, "failed") ||
        has_device_on(diagnosis, card, "busy"))
        return false;
    json_t *finding = NULL;
    FOR_EACH (device, diagnosis->devices) {
        if (!string_is(device, "card", get_string(card, "key")) || !get_flag(device, "untested"))
            continue;
        finding = finding_once(diagnosis, GPU_NOT_TESTED, INFO, get_string(card, "key"),
                               get_string(card, "name"), NULL);
        set_string(finding, "card", get_string(card, "key"));
        set_from(finding, "api", device);
        finding_evidence(finding, "%s was only listed: %s.", get_string(device, "id"),
                         get_string(device, "skipped"));
    }
    return finding != NULL;
}

static void report_gap(struct diagnosis *diagnosis, const json_t *card, const json_t *api)
{
    const char *id = get_string(api, "api");
    enum severity severity = severity_of_gap(diagnosis, card, api);
    if (severity == INFO || !is_gap(diagnosis, card, id) ||
        (same(id, "sycl") && is_gap(diagnosis, card, "level_zero")))
        return;
    json_t *finding = finding_add(diagnosis, GPU_NOT_LISTED, severity, id, api_title(id),
                                  get_string(card, "name"), NULL);
    set_string(finding, "card", get_string(card, "key"));
    set_string(finding, "api", id);
    finding_blame(diagnosis, finding, cause_of_gap(diagnosis, card, id));
    if (!has(finding, "caused_by")) {
        finding_evidence(finding, "%s.",
                         get_string(find_by(get(card, "apis"), "api", id), "reason"));
        evidence_of_output(finding, get(api, "listing"));
    }
}

static bool was_cut_short(const struct diagnosis *diagnosis, const json_t *card)
{
    FOR_EACH (api, diagnosis->apis)
        if (run_was_cut_short(get(api, "listing")))
            return true;
    FOR_EACH (device, diagnosis->devices)
        if (string_is(device, "card", get_string(card, "key")) && has(device, "checks") &&
            string_is(device, "status", "listed"))
            return true;
    return false;
}

static void judge(struct diagnosis *diagnosis, const json_t *card)
{
    bool is_known = get_flag(diagnosis->facts, "libraries.recorded") || get_flag(card, "blocked");
    /* A GPU that is not on the PCI bus is known only from its devices. */
    bool should_compute = has(card, "can_compute") ? get_flag(card, "can_compute")
                                                   : ggmls_refusal(diagnosis, card) != NULL;
    if (!should_compute || !is_known || get_flag(card, "withheld") ||
        was_cut_short(diagnosis, card))
        return;
    /* A device that failed has a finding of its own, and a busy one is no fault. */
    if (!card_works(diagnosis, card) && !has_device_on(diagnosis, card, "failed") &&
        !has_device_on(diagnosis, card, "busy")) {
        report_unusable(diagnosis, card);
        return;
    }
    FOR_EACH (api, diagnosis->apis)
        report_gap(diagnosis, card, api);
}

/* If one of these is selected or required, that makes its cause an error again. */
static void excuse_idle_cards(struct diagnosis *diagnosis)
{
    FOR_EACH (finding, diagnosis->findings) {
        bool is_harmless = get_count(finding, "explains") && !has(finding, "crash");
        FOR_EACH (gap, get(finding, "explains"))
            is_harmless &=
                is_idle(diagnosis, find_by(diagnosis->cards, "key", get_string(gap, "card")));
        if (is_harmless && finding_severity(finding) == WARNING)
            finding_set_severity(finding, INFO);
    }
}

void rule_cards(struct diagnosis *diagnosis)
{
    judge_ggmls_vulkan_devices(diagnosis);
    FOR_EACH (card, diagnosis->cards) {
        FOR_EACH (api, diagnosis->apis)
            describe_reach(diagnosis, card, api);
        set_flag(card, "withheld", is_withheld(diagnosis, card));
        /* With --device, the selection says what matters. */
        if (!note_if_untested(diagnosis, card) && !get_count(diagnosis->request, "devices"))
            judge(diagnosis, card);
    }
    excuse_idle_cards(diagnosis);
}
