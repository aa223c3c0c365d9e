#include "diagnose/situation/reach.h"

#include "diagnose/situation/intel_runtime.h"

const json_t *makers_driver(const struct api *api, const struct card *card)
{
    /* The makers' Vulkan drivers need nodes that WSL2 does not have. */
    if (same(api->id, API_VULKAN) && same(card->node, "/dev/dxg"))
        return NULL;
    const json_t *found = NULL;
    FOR_EACH (driver, api->drivers) {
        const char *library = get_string(driver, "library");
        if (driver_is_makers_own(library, card->vendor_id) &&
            (!found || (card->legacy && contains(library, "legacy"))))
            found = driver;
    }
    return found;
}

bool has_nvidias_driver(const struct card *card)
{
    return same(card->driver, "nvidia") || same(card->driver, "nvgpu") ||
           same_ignoring_case(card->driver, "nvlddmkm");
}

static bool is_installed_for(const struct diagnosis *diagnosis, const struct api *api,
                             const struct card *card)
{
    if (!*api->loader_path || has(api->loader, "unmet_needs"))
        return false;
    if (same(api->id, API_SYCL))
        return api_reaches(diagnosis, API_LEVEL_ZERO, card);
    const json_t *driver = makers_driver(api, card);
    bool is_mesa = same(api->id, API_VULKAN);
    return has(driver, "path") && !has(driver, "unmet_needs") &&
           (is_mesa || !intel_driver_has_dropped(diagnosis, driver, card));
}

bool api_reaches(const struct diagnosis *diagnosis, const char *api, const struct card *card)
{
    const struct api *survey = diagnosis_api(diagnosis, api);
    if (!survey->listing.json)
        return !card->obstacle && is_installed_for(diagnosis, survey, card);
    FOR_ALL (device, diagnosis->devices)
        if (device->card == card && same(device->api, api) && device->as_given &&
            !(diagnosis->is_windows && device_is_layered(device->json)))
            return true;
    return false;
}

bool card_is_reached(const struct diagnosis *diagnosis, const struct card *card)
{
    FOR_ALL (api, diagnosis->apis)
        if (api_reaches(diagnosis, api->id, card))
            return true;
    return false;
}

bool card_works(const struct diagnosis *diagnosis, const struct card *card)
{
    return diagnosis->request.runs_kernels ? card_is_ready(diagnosis, card)
                                           : card_is_reached(diagnosis, card);
}

bool another_card_works(const struct diagnosis *diagnosis, const struct card *card)
{
    FOR_ALL (other, diagnosis->cards)
        if (other != card && card_works(diagnosis, other))
            return true;
    return false;
}

bool any_card_may_compute(const struct diagnosis *diagnosis)
{
    FOR_ALL (card, diagnosis->cards)
        if (card->may_compute)
            return true;
    return false;
}

/* llama.cpp takes an integrated GPU only when there is no other, so nobody need set one up beside a
 * card that works. What WSL2 lets doctor infer may be such a GPU. */
static bool is_spare(const struct diagnosis *diagnosis, const struct card *card)
{
    FOR_ALL (other, diagnosis->cards)
        if ((card->integrated || card->inferred) && other != card && !other->integrated &&
            card_works(diagnosis, other))
            return true;
    return false;
}

bool card_is_idle(const struct diagnosis *diagnosis, const struct card *card)
{
    return !card_works(diagnosis, card) && !device_on(diagnosis, card, DEVICE_FAILED) &&
           is_spare(diagnosis, card);
}

bool card_is_withheld(const struct diagnosis *diagnosis, const struct card *card)
{
    FOR_ALL (api, diagnosis->apis) {
        const struct finding *cause = cause_of_gap(diagnosis, card, api->id);
        if (cause && cause->deliberate)
            return true;
    }
    return false;
}

bool is_gap(const struct diagnosis *diagnosis, const struct card *card, const char *api)
{
    const struct api *survey = diagnosis_api(diagnosis, api);
    bool needs_level_zero = same(api, API_LEVEL_ZERO) || same(api, API_SYCL);
    return survey->json && card->can_compute && diagnosis->knows_libraries &&
           api_serves_vendor(api, card->vendor_id) && (!needs_level_zero || card->level_zero) &&
           !survey->listing.cut_short && !get_flag(survey->listing.result, "unknown_release") &&
           !api_reaches(diagnosis, api, card);
}

bool is_open_gap(const struct diagnosis *diagnosis, const struct card *card, const char *api)
{
    return is_gap(diagnosis, card, api) && !cause_of_gap(diagnosis, card, api);
}

enum severity severity_of_gap(const struct diagnosis *diagnosis, const struct card *card,
                              const struct api *api)
{
    if (same(api->id, API_OPENCL) || same(api->id, API_VULKAN) || !*api->loader_path)
        return INFO;
    /* AMD's driver installs HIP with every card, and HIP supports few of them. */
    if (same(api->id, API_HIP) && diagnosis->is_windows)
        return INFO;
    if (!same(api->id, API_LEVEL_ZERO))
        return !same(api->id, API_CUDA) || has_nvidias_driver(card) ? WARNING : INFO;
    /* Only SYCL needs Level Zero, and an app that needs SYCL makes its absence an error. */
    if (!makers_driver(api, card))
        return INFO;
    return card->legacy || is_spare(diagnosis, card) ? WARNING : ERROR;
}

static const struct finding *explainer_of(const struct diagnosis *diagnosis,
                                          const struct card *card, const char *api)
{
    FOR_ALL (finding, diagnosis->findings)
        FOR_ALL (gap, finding->explains)
            if (gap->card == card && same(gap->api, api))
                return finding;
    return NULL;
}

const struct finding *stated_cause_of_gap(const struct diagnosis *diagnosis,
                                          const struct card *card, const char *api)
{
    const struct finding *cause = explainer_of(diagnosis, card, "");
    cause = cause ? cause : explainer_of(diagnosis, card, api);
    return cause || !same(api, API_SYCL) ? cause : explainer_of(diagnosis, card, API_LEVEL_ZERO);
}

static const struct finding *failure_in(const struct diagnosis *diagnosis, const struct card *card,
                                        const char *api)
{
    FOR_ALL (finding, diagnosis->findings) {
        if (!same(finding->api, api) || finding->device ||
            (finding->severity == INFO && !finding->weighed_down))
            continue;
        bool is_its_driver =
            !*finding->library || driver_serves_vendor(finding->library, card->vendor_id);
        bool failed = finding->unloadable || finding->kind == ENUMERATION_FAILED ||
                      finding->kind == OPENCL_ICD_CONFLICT || finding->kind == DRIVER_CONFLICT;
        if ((failed && is_its_driver) ||
            (finding->crash && diagnosis_api(diagnosis, api)->listing.died))
            return finding;
    }
    return NULL;
}

const struct finding *cause_of_gap(const struct diagnosis *diagnosis, const struct card *card,
                                   const char *api)
{
    const struct finding *cause = explainer_of(diagnosis, card, "");
    if (cause || !*api)
        return cause;
    cause = explainer_of(diagnosis, card, api);
    cause = cause ? cause : failure_in(diagnosis, card, api);
    return cause || !same(api, API_SYCL) ? cause : cause_of_gap(diagnosis, card, API_LEVEL_ZERO);
}
