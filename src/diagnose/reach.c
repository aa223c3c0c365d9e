#include "diagnose/reach.h"

#include "base/apis.h"
#include "base/vendors.h"
#include "diagnose/intel_runtime.h"
#include "diagnose/windows_fixes.h"
#include "report/outcome.h"

json_t *makers_driver(const json_t *api, const json_t *card)
{
    /* The makers' Vulkan drivers need nodes that WSL2 does not have. */
    if (string_is(api, "api", "vulkan") && string_is(card, "node", "/dev/dxg"))
        return NULL;
    json_t *found = NULL;
    FOR_EACH (driver, get(api, "drivers")) {
        const char *library = get_string(driver, "library");
        if (driver_is_makers_own(library, get_string(card, "vendor_id")) &&
            (!found || (get_flag(card, "legacy") && contains(library, "legacy"))))
            found = driver;
    }
    return found;
}

bool has_nvidias_driver(const json_t *card)
{
    return string_is(card, "driver", "nvidia") || string_is(card, "driver", "nvgpu") ||
           same_ignoring_case(get_string(card, "driver"), "nvlddmkm");
}

static bool is_installed_for(const struct diagnosis *diagnosis, const json_t *api,
                             const json_t *card)
{
    if (!has(api, "loader.path") || has(api, "loader.unmet_needs"))
        return false;
    if (string_is(api, "api", "sycl"))
        return api_reaches(diagnosis, diagnosis_api(diagnosis, "level_zero"), card);
    const json_t *driver = makers_driver(api, card);
    bool is_mesa = string_is(api, "api", "vulkan");
    return has(driver, "path") && !has(driver, "unmet_needs") &&
           (is_mesa || !intel_driver_has_dropped(diagnosis, driver, card));
}

bool api_reaches(const struct diagnosis *diagnosis, const json_t *api, const json_t *card)
{
    if (!has(api, "listing"))
        return is_installed_for(diagnosis, api, card) && !cause_of_gap(diagnosis, card, NULL);
    FOR_EACH (device, diagnosis->devices)
        if (string_is(device, "api", get_string(api, "api")) &&
            string_is(device, "card", get_string(card, "key")) && get_flag(device, "as_given") &&
            !(diagnosis_is_of_windows(diagnosis) && device_is_layered(device)))
            return true;
    return false;
}

bool card_is_reached(const struct diagnosis *diagnosis, const json_t *card)
{
    FOR_EACH (api, diagnosis->apis)
        if (api_reaches(diagnosis, api, card))
            return true;
    return false;
}

bool card_works(const struct diagnosis *diagnosis, const json_t *card)
{
    return diagnosis_runs_kernels(diagnosis) ? card_is_ready(diagnosis, get_string(card, "key"))
                                             : card_is_reached(diagnosis, card);
}

bool is_gap(const struct diagnosis *diagnosis, const json_t *card, const char *api)
{
    const json_t *facts = diagnosis_api(diagnosis, api);
    bool needs_level_zero = same(api, "level_zero") || same(api, "sycl");
    return facts && get_flag(card, "can_compute") &&
           get_flag(diagnosis->facts, "libraries.recorded") &&
           api_serves_vendor(api, get_string(card, "vendor_id")) &&
           (!needs_level_zero || get_flag(card, "level_zero")) &&
           !run_was_cut_short(get(facts, "listing")) &&
           !get_flag(facts, "listing.result.unknown_release") &&
           !api_reaches(diagnosis, facts, card);
}

bool is_open_gap(const struct diagnosis *diagnosis, const json_t *card, const char *api)
{
    return is_gap(diagnosis, card, api) && !cause_of_gap(diagnosis, card, api);
}

void finding_explains(json_t *finding, const json_t *card, const char *api)
{
    json_t *gap = append(finding, "explains", json_pack("{ss}", "card", get_string(card, "key")));
    set_string(gap, "api", api);
    if (!has(finding, "card"))
        set_string(finding, "card", get_string(card, "key"));
}

json_t *finding_add_for_card(struct diagnosis *diagnosis, enum finding_kind kind,
                             enum severity severity, const json_t *card, const char *detail)
{
    json_t *finding = finding_add(diagnosis, kind, severity, get_string(card, "pci"),
                                  get_string(card, "name"), detail, NULL);
    finding_explains(finding, card, NULL);
    return finding;
}

void finding_excuses(json_t *finding)
{
    set_flag(finding, "deliberate", true);
}

static json_t *explicit_cause(const struct diagnosis *diagnosis, const json_t *card,
                              const char *api)
{
    FOR_EACH (finding, diagnosis->findings)
        FOR_EACH (gap, get(finding, "explains"))
            if (string_is(gap, "card", get_string(card, "key")) && string_is(gap, "api", api))
                return finding;
    return NULL;
}

/* A loader or a driver that fails explains every card that it would have listed. */
static json_t *failure_in(const struct diagnosis *diagnosis, const json_t *card, const char *api)
{
    bool listing_died = run_died(get(diagnosis_api(diagnosis, api), "listing"));
    FOR_EACH (finding, diagnosis->findings) {
        if (!string_is(finding, "api", api) || has(finding, "device") ||
            finding_severity(finding) == INFO)
            continue;
        bool is_its_driver =
            !has(finding, "library") ||
            driver_serves_vendor(get_string(finding, "library"), get_string(card, "vendor_id"));
        bool failed = get_flag(finding, "unloadable") || finding_is(finding, ENUMERATION_FAILED) ||
                      finding_is(finding, OPENCL_ICD_CONFLICT) ||
                      finding_is(finding, DRIVER_CONFLICT);
        if ((failed && is_its_driver) || (listing_died && has(finding, "crash")))
            return finding;
    }
    return NULL;
}

json_t *cause_of_gap(const struct diagnosis *diagnosis, const json_t *card, const char *api)
{
    json_t *cause = explicit_cause(diagnosis, card, "");
    if (cause || !api)
        return cause;
    cause = explicit_cause(diagnosis, card, api);
    cause = cause ? cause : failure_in(diagnosis, card, api);
    return cause || !same(api, "sycl") ? cause : cause_of_gap(diagnosis, card, "level_zero");
}
