/* Variables that hide devices. */
#include "base/variables.h"
#include "diagnose/reach.h"
#include "diagnose/rules.h"

static bool leaves_a_gpu(const struct diagnosis *diagnosis, const struct known_variable *mask,
                         const char *api)
{
    FOR_EACH (device, diagnosis->devices) {
        bool is_affected =
            string_is(device, "api", api) || contains_word(mask->apis, get_string(device, "api"));
        if (is_affected && string_is(device, "type", "gpu") && get_flag(device, "as_given") &&
            (!mask->vendor || string_is(device, "vendor_id", mask->vendor) ||
             string_is(device, "api", "hip")))
            return true;
    }
    return false;
}

json_t *mask_finding(struct diagnosis *diagnosis, const char *variable, const char *api)
{
    json_t *finding = finding_with_scope(diagnosis, DEVICE_MASK_VARIABLE, variable);
    if (finding)
        return finding;
    const char *scheduler = get_string(diagnosis->facts, "variables.scheduler");
    const struct known_variable *mask = known_variable(variable);
    bool leaves_some = mask && leaves_a_gpu(diagnosis, mask, api);
    /* Schedulers set the masks that count a maker's cards, and none that a runtime could choke on.
     */
    bool by_scheduler = *scheduler && mask && mask->vendor;
    bool deliberate = leaves_some || by_scheduler || get_flag(diagnosis->request, "no_load");
    finding = finding_add(diagnosis, DEVICE_MASK_VARIABLE, deliberate ? INFO : WARNING, variable,
                          variable, deliberate && !by_scheduler ? "some devices" : "devices", NULL);
    const json_t *value = json_object_get(get(diagnosis->facts, "variables.values"), variable);
    if (value)
        finding_evidence(finding, "Its value is \"%s\"%s%s.", string_of(value),
                         by_scheduler ? ", in a job of " : "", by_scheduler ? scheduler : "");
    if (deliberate) {
        finding_excuses(finding);
        finding_fix(finding, NULL,
                    "Nothing, if that is what you want. doctor leaves hidden cards alone.");
    }
    return finding;
}

static bool was_lifted_in_vain(const struct diagnosis *diagnosis, const char *variable,
                               const char *api)
{
    FOR_EACH (experiment, get(diagnosis->facts, "experiments"))
        if (string_is(experiment, "api", api) && string_is(experiment, "kind", "unset") &&
            string_is(experiment, "subject", variable) &&
            get_count(experiment, "devices") >= get_count(diagnosis_api(diagnosis, api), "devices"))
            return true;
    return false;
}

/* Where no experiment could tell, a mask that leaves a GPU visible is taken at its word. */
static void judge_mask(struct diagnosis *diagnosis, const char *variable,
                       const struct known_variable *mask)
{
    if (get_flag(diagnosis->request, "no_load")) {
        mask_finding(diagnosis, variable, "");
        return;
    }
    FOR_EACH (card, diagnosis->cards) {
        FOR_EACH (api, diagnosis->apis) {
            const char *id = get_string(api, "api");
            if (mask->vendor && string_is(card, "vendor_id", mask->vendor) &&
                contains_word(mask->apis, id) && is_open_gap(diagnosis, card, id) &&
                find_by(get(api, "devices"), "vendor_id", mask->vendor) &&
                !was_lifted_in_vain(diagnosis, variable, id))
                finding_explains(mask_finding(diagnosis, variable, id), card, id);
        }
    }
}

void rule_masks(struct diagnosis *diagnosis)
{
    const char *variable = NULL;
    json_t *value = NULL;
    json_object_foreach (get(diagnosis->facts, "variables.values"), variable, value)
        if (variable_is_mask(variable))
            judge_mask(diagnosis, variable, known_variable(variable));
}
