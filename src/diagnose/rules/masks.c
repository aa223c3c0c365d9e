/* Variables that hide devices. */
#include "base/variables.h"
#include "diagnose/reach.h"
#include "diagnose/rules.h"

static bool leaves_a_gpu(const struct diagnosis *diagnosis, const struct known_variable *mask)
{
    FOR_EACH (device, diagnosis->devices) {
        bool is_its_maker = !mask->vendor || string_is(device, "vendor_id", mask->vendor) ||
                            string_is(device, "api", "hip");
        if (mask_governs(mask, device) && is_its_maker && string_is(device, "type", "gpu") &&
            get_flag(device, "as_given"))
            return true;
    }
    return false;
}

/* Schedulers set the masks that count a maker's cards, and none that a runtime could choke on. */
static bool is_schedulers(const struct diagnosis *diagnosis, const struct known_variable *mask)
{
    return has(diagnosis->facts, "variables.scheduler") && mask && mask->vendor;
}

json_t *mask_finding(struct diagnosis *diagnosis, const char *variable)
{
    json_t *finding = finding_with_scope(diagnosis, DEVICE_MASK_VARIABLE, variable);
    if (finding)
        return finding;
    const struct known_variable *mask = known_variable(variable);
    bool by_scheduler = is_schedulers(diagnosis, mask);
    bool deliberate = by_scheduler || (mask && leaves_a_gpu(diagnosis, mask)) ||
                      get_flag(diagnosis->request, "no_load");
    finding = finding_add(diagnosis, DEVICE_MASK_VARIABLE, deliberate ? INFO : WARNING, variable,
                          variable, deliberate && !by_scheduler ? "some devices" : "devices", NULL);
    const json_t *value = json_object_get(get(diagnosis->facts, "variables.values"), variable);
    if (value)
        finding_evidence(finding, "Its value is \"%s\"%s%s.", string_of(value),
                         by_scheduler ? ", in a job of " : "",
                         by_scheduler ? get_string(diagnosis->facts, "variables.scheduler") : "");
    if (deliberate) {
        finding_excuses(finding);
        finding_fix(finding, NULL,
                    "Nothing, if that is what you want. doctor leaves hidden cards alone.");
    }
    return finding;
}

/* Whether the API lists as many cards as the mask names, so that the others are out whatever their
 * state. */
static bool is_honoured(const struct diagnosis *diagnosis, const struct known_variable *mask,
                        const char *value, const json_t *api)
{
    AUTO_STRINGS struct strings entries = strings_split(value, ",");
    size_t listed = 0;
    FOR_EACH (device, get(api, "devices"))
        listed += get_flag(device, "as_given") && mask_governs(mask, device) &&
                  string_is(device, "vendor_id", mask->vendor) && string_is(device, "type", "gpu");
    if (!entries.count || same(value, "NoDevFiles"))
        return is_schedulers(diagnosis, mask);
    return listed >= entries.count;
}

static void judge_mask(struct diagnosis *diagnosis, const struct known_variable *mask,
                       const char *value)
{
    if (get_flag(diagnosis->request, "no_load")) {
        mask_finding(diagnosis, mask->pattern);
        return;
    }
    FOR_EACH (card, mask->vendor ? diagnosis->cards : NULL) {
        FOR_EACH (api, diagnosis->apis) {
            const char *id = get_string(api, "api");
            if (string_is(card, "vendor_id", mask->vendor) && contains_word(mask->apis, id) &&
                is_open_gap(diagnosis, card, id) && is_honoured(diagnosis, mask, value, api))
                finding_explains(mask_finding(diagnosis, mask->pattern), card, id);
        }
    }
}

void rule_masks(struct diagnosis *diagnosis)
{
    const char *variable = NULL;
    json_t *value = NULL;
    json_object_foreach (get(diagnosis->facts, "variables.values"), variable, value)
        if (variable_is_mask(variable))
            judge_mask(diagnosis, known_variable(variable), string_of(value));
}
