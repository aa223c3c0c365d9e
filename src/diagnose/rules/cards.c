/* Cards that no API can use, or that one API misses, and the best cause of that. */
#include "diagnose/advice/evidence.h"
#include "diagnose/rules/rules.h"
#include "diagnose/situation/reach.h"

static int weight_of(const struct finding *cause)
{
    const struct finding *root = finding_root(cause);
    int by_evidence = root->restores.count ? 2 : root->severity > INFO;
    return by_evidence * FINDING_KIND_COUNT + (FINDING_KIND_COUNT - (int)root->kind);
}

/* A proven cause beats a likely one, which beats software that is merely absent. That is no cause
 * at all while a driver that is installed fails for an unknown reason. */
static const struct finding *best_cause(const struct diagnosis *diagnosis, const struct card *card)
{
    const struct finding *best = NULL;
    bool has_mystery = false;
    FOR_ALL (api, diagnosis->apis) {
        if (!is_gap(diagnosis, card, api->id))
            continue;
        const struct finding *cause = cause_of_gap(diagnosis, card, api->id);
        has_mystery |= !cause && makers_driver(api, card);
        if (cause && (!best || weight_of(cause) > weight_of(best)))
            best = cause;
    }
    best = best ? best : cause_of_gap(diagnosis, card, "");
    return best && (!has_mystery || finding_root(best)->severity > INFO) ? best : NULL;
}

static const struct finding *ggmls_refusal(const struct diagnosis *diagnosis,
                                           const struct card *card)
{
    const struct finding *cause = cause_of_gap(diagnosis, card, API_VULKAN);
    return cause && cause->kind == GGML_BACKEND_WOULD_FAIL ? cause : NULL;
}

static void describe_gaps(const struct diagnosis *diagnosis, struct finding *finding)
{
    FOR_ALL (api, diagnosis->apis) {
        AUTO_FREE char *reason = reason_for_gap(diagnosis, finding->card, api);
        if (is_gap(diagnosis, finding->card, api->id))
            finding_evidence(finding, "%s: %s.", api_title(api->id), reason);
        if (makers_driver(api, finding->card))
            evidence_of_output(finding, api->listing);
    }
}

static void report_unusable(const struct diagnosis *diagnosis, const struct card *card)
{
    const struct finding *cause = best_cause(diagnosis, card);
    if (ggmls_refusal(diagnosis, card) && (!cause || finding_root(cause)->severity == INFO))
        cause = ggmls_refusal(diagnosis, card);
    bool is_note = card_is_idle(diagnosis, card);
    struct finding *finding =
        finding_add(diagnosis, GPU_UNUSABLE, is_note ? INFO : ERROR, card->pci, card->name, NULL);
    finding->card = card;
    finding_blame(diagnosis, finding, cause);
    FOR_ALL (device, diagnosis->devices)
        if (device->card == card && *device->skipped)
            evidence_of_listing_only(finding, device);
    if (!cause)
        describe_gaps(diagnosis, finding);
    if (card->inferred)
        finding_evidence(finding, "WSL2 does not show which GPUs there are. Its maker's software "
                                  "is installed, and no API lists it.");
    AUTO_FREE char *waiver = format("doctor --ignore gpu-unusable@pci:%s", card->pci);
    if (is_note)
        finding_fix(finding, NULL,
                    "Nothing, unless you want it to compute: programs take the card that passes.");
    else if (cause && *card->pci && another_card_works(diagnosis, card))
        finding_fix(finding, waiver, "If this card is not meant to compute:");
}

/* A device that failed has a finding of its own, and a busy one is no fault. */
static bool was_tried(const struct diagnosis *diagnosis, const struct card *card)
{
    return card_works(diagnosis, card) || device_on(diagnosis, card, DEVICE_FAILED) ||
           device_on(diagnosis, card, DEVICE_IN_USE);
}

/* Returns whether an API lists the card and had no kernel for it, and nothing else has tried it. */
static bool note_if_untested(const struct diagnosis *diagnosis, const struct card *card)
{
    struct finding *finding = NULL;
    FOR_ALL (device, diagnosis->devices) {
        if (device->card != card || !device->untested || was_tried(diagnosis, card))
            continue;
        finding = finding_once(diagnosis, GPU_NOT_TESTED, INFO, card->key, card->name, NULL);
        finding->card = card;
        finding->api = device->api;
        evidence_of_listing_only(finding, device);
    }
    return finding;
}

static void report_gap(const struct diagnosis *diagnosis, const struct card *card,
                       const struct api *api)
{
    enum severity severity = severity_of_gap(diagnosis, card, api);
    if (severity == INFO || !is_gap(diagnosis, card, api->id) ||
        (same(api->id, API_SYCL) && is_gap(diagnosis, card, API_LEVEL_ZERO)))
        return;
    struct finding *finding = finding_add(diagnosis, GPU_NOT_LISTED, severity, api->id,
                                          api_title(api->id), card->name, NULL);
    finding->card = card;
    finding->api = api->id;
    finding_blame(diagnosis, finding, cause_of_gap(diagnosis, card, api->id));
    if (!finding->cause) {
        AUTO_FREE char *reason = reason_for_gap(diagnosis, card, api);
        finding_evidence(finding, "%s.", reason);
        evidence_of_output(finding, api->listing);
    }
}

static bool was_cut_short(const struct diagnosis *diagnosis, const struct card *card)
{
    FOR_ALL (api, diagnosis->apis)
        if (api->listing.cut_short)
            return true;
    FOR_ALL (device, diagnosis->devices)
        if (device->card == card && device->checks && device->status == DEVICE_LISTED)
            return true;
    return false;
}

static void judge(const struct diagnosis *diagnosis, const struct card *card)
{
    /* A GPU that is not on the PCI bus is known only from its devices. */
    bool should_compute =
        card->is_on_bus ? card->can_compute : ggmls_refusal(diagnosis, card) != NULL;
    if (!should_compute || !(diagnosis->knows_libraries || card->obstacle) ||
        card_is_withheld(diagnosis, card) || was_cut_short(diagnosis, card))
        return;
    if (!was_tried(diagnosis, card)) {
        report_unusable(diagnosis, card);
        return;
    }
    FOR_ALL (api, diagnosis->apis)
        report_gap(diagnosis, card, api);
}

void rule_cards(const struct diagnosis *diagnosis)
{
    /* With --device, the selection says what matters. */
    FOR_ALL (card, diagnosis->cards)
        if (!note_if_untested(diagnosis, card) && !diagnosis->request.selects_devices)
            judge(diagnosis, card);
}
