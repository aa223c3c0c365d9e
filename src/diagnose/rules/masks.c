/* Variables that hide devices. */
#include "diagnose/rules/causes.h"
#include "diagnose/rules/rules.h"
#include "diagnose/situation/reach.h"
#include "knowledge/variables.h"

static bool leaves_a_gpu(const struct diagnosis *diagnosis, const struct known_variable *mask)
{
    FOR_ALL (device, diagnosis->devices) {
        bool is_its_maker =
            !mask->vendor || same(device->vendor_id, mask->vendor) || same(device->api, API_HIP);
        if (mask_governs(mask, device->json) && is_its_maker && device->is_gpu && device->as_given)
            return true;
    }
    return false;
}

/* Schedulers set the masks that count a maker's cards, and none that a runtime could choke on. */
static bool is_schedulers(const struct diagnosis *diagnosis, const struct known_variable *mask)
{
    return *diagnosis->scheduler && mask && mask->vendor;
}

struct finding *mask_candidate(const struct diagnosis *diagnosis, const char *variable)
{
    const struct known_variable *mask = known_variable(variable);
    bool by_scheduler = is_schedulers(diagnosis, mask);
    bool deliberate =
        by_scheduler || (mask && leaves_a_gpu(diagnosis, mask)) || diagnosis->request.no_load;
    /* Where no driver was loaded, a mask is noted whatever it hides. */
    struct finding *finding = (diagnosis->request.no_load ? finding_once : finding_candidate)(
        diagnosis, DEVICE_MASK_VARIABLE, deliberate ? INFO : WARNING, variable, variable,
        deliberate && !by_scheduler ? "some devices" : "devices");
    const json_t *value = json_object_get(diagnosis->variables, variable);
    if (value)
        finding_evidence(finding, "Its value is \"%s\"%s%s.", string_of(value),
                         by_scheduler ? ", in a job of " : "",
                         by_scheduler ? diagnosis->scheduler : "");
    finding->deliberate = deliberate;
    if (deliberate && !finding->fixes.count)
        finding_fix(finding, NULL,
                    "Nothing, if that is what you want. doctor leaves hidden cards alone.");
    return finding;
}

/* Whether the API lists as many cards as the mask names, so that the others are out whatever their
 * state. */
static bool is_honoured(const struct diagnosis *diagnosis, const struct known_variable *mask,
                        const char *value, const char *api)
{
    AUTO_STRINGS struct strings entries = strings_split(value, ",");
    size_t listed = 0;
    FOR_ALL (device, diagnosis->devices)
        listed += same(device->api, api) && device->as_given && mask_governs(mask, device->json) &&
                  same(device->vendor_id, mask->vendor) && device->is_gpu;
    if (!entries.count || same(value, "NoDevFiles"))
        return is_schedulers(diagnosis, mask);
    return listed >= entries.count;
}

static void judge_mask(const struct diagnosis *diagnosis, const struct known_variable *mask,
                       const char *value)
{
    if (diagnosis->request.no_load) {
        mask_candidate(diagnosis, mask->pattern);
        return;
    }
    FOR_ALL (card, diagnosis->cards)
        FOR_ALL (api, diagnosis->apis)
            if (mask->vendor && same(card->vendor_id, mask->vendor) &&
                contains_word(mask->apis, api->id) && is_open_gap(diagnosis, card, api->id) &&
                is_honoured(diagnosis, mask, value, api->id))
                finding_explains(diagnosis, mask_candidate(diagnosis, mask->pattern), card,
                                 api->id);
}

void rule_masks(const struct diagnosis *diagnosis)
{
    FOR_EACH_MEMBER (variable, value, diagnosis->variables)
        if (variable_is_mask(variable))
            judge_mask(diagnosis, known_variable(variable), string_of(value));
}
