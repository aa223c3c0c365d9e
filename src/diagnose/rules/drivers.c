/* Drivers that die or misbehave, alone or only in each other's company. */
#include "diagnose/advice/evidence.h"
#include "diagnose/advice/fixes.h"
#include "diagnose/rules/failures.h"
#include "diagnose/rules/rules.h"
#include "report/outcome.h"

static struct finding *add_for_driver(const struct diagnosis *diagnosis, enum finding_kind kind,
                                      enum severity severity, const char *api, const char *library,
                                      const char *detail)
{
    const char *name = *library ? base_name(library) : "in use";
    AUTO_FREE char *scope = format("%s:%s", api, name);
    struct finding *finding =
        finding_add(diagnosis, kind, severity, scope, api_title(api), name, detail, NULL);
    finding->api = api;
    finding->library = library;
    return finding;
}

struct finding *add_death(const struct diagnosis *diagnosis, const char *api, const char *library,
                          const struct device *device, struct run run)
{
    const char *kind = get_string(run.crash, "kind");
    const char *verb = same(kind, "exception") ? "throws an exception"
                       : same(kind, "exit")    ? "ends the program"
                                               : "crashes";
    struct finding *finding = add_for_driver(
        diagnosis, same(kind, "hang") ? DRIVER_HANG : DRIVER_CRASH, ERROR, api, library, verb);
    if (device) {
        finding->device = device;
        finding->card = device->card;
        finding->link = "kernels";
    }
    evidence_of_death(finding, run);
    return finding;
}

/* Returns the finding if the driver died. */
static const struct finding *judge_listing(const struct diagnosis *diagnosis, const struct api *api,
                                           const json_t *driver, struct run listing)
{
    const char *library = get_string(driver, "library");
    if (listing.died) {
        struct finding *finding = add_death(diagnosis, api->id, library, NULL, listing);
        if (json_array_size(api->drivers) > 1)
            fix_by_unregistering(diagnosis, finding, driver);
        return finding;
    }
    if (has(listing.result, "listing_errors")) {
        struct finding *finding =
            add_for_driver(diagnosis, ENUMERATION_FAILED, WARNING, api->id, library, NULL);
        FOR_EACH (error, get(listing.result, "listing_errors"))
            evidence_of_failure(finding, error);
        evidence_of_output(finding, listing);
    }
    return NULL;
}

/* Only runs with this driver alone say anything about its manners. */
static void judge_manners(const struct diagnosis *diagnosis, const struct api *api,
                          const json_t *driver)
{
    const char *library = get_string(driver, "library");
    json_auto_t *runs = json_pack("[O*]", listing_of_driver(api->json, driver));
    FOR_EACH (device, api->devices)
        FOR_EACH (check, get(device, "checks"))
            if (string_is(device, "driver", library) &&
                (get_flag(check, "alone") || json_array_size(api->drivers) == 1))
                json_array_append(runs, check);
    long long printed = 0;
    bool left_process = false;
    FOR_EACH (run, runs) {
        printed += run_of(run).output_bytes;
        left_process |= run_left_process(run);
    }
    if (printed > FLOOD_BYTES)
        finding_evidence(add_for_driver(diagnosis, DRIVER_NOISY, INFO, api->id, library, NULL),
                         "It printed %s.", size_text((uint64_t)printed).text);
    if (left_process)
        finding_evidence(
            add_for_driver(diagnosis, DRIVER_LEFT_PROCESS, INFO, api->id, library, NULL),
            "The process kept the program's output open; doctor ended it.");
}

static const json_t *driver_on_stack(const struct api *api, struct run run)
{
    FOR_EACH (frame, get(run.crash, "frames"))
        FOR_EACH (driver, api->drivers)
            if (same(base_name(get_string(frame, "module")),
                     base_name(get_string(driver, "library"))))
                return driver;
    return NULL;
}

const char *library_at_fault(const struct diagnosis *diagnosis, const struct device *device,
                             struct run run)
{
    return *device->driver
               ? device->driver
               : get_string(driver_on_stack(diagnosis_api(diagnosis, device->api), run), "library");
}

/* Kernels do without the management interface, and not every program asks it. */
static void judge_measuring(const struct diagnosis *diagnosis, const struct api *api)
{
    struct run run = run_of(get(api->json, "measuring"));
    if (!run.died)
        return;
    struct finding *finding =
        finding_add(diagnosis, FREE_MEMORY_QUERY_FAILED, WARNING, NULL, api_title(api->id), NULL);
    finding->api = api->id;
    evidence_of_death(finding, run);
}

static struct finding *add_conflict(const struct diagnosis *diagnosis, const struct api *api)
{
    struct finding *finding =
        finding_add(diagnosis, same(api->id, API_OPENCL) ? OPENCL_ICD_CONFLICT : DRIVER_CONFLICT,
                    ERROR, api->id, api_title(api->id), NULL);
    finding->api = api->id;
    AUTO_TEXT struct text names = {0};
    FOR_EACH (driver, api->drivers)
        text_add_item(&names, ", ", "%s", base_name(get_string(driver, "library")));
    finding_evidence(finding, "Every %s program loads all of %s.", api_title(api->id),
                     text_view(&names));
    return finding;
}

/* `culprit` is about a driver that dies even alone, or null. */
static void judge_company(const struct diagnosis *diagnosis, const struct api *api,
                          const struct finding *culprit)
{
    AUTO_TEXT struct text lost = {0};
    FOR_ALL (device, diagnosis->devices)
        if (same(device->api, api->id) && !device->as_given &&
            !same(culprit ? culprit->library : "", device->driver))
            text_add_item(&lost, ", ", "%s (%s)", device->name, device->id);
    bool unexplained_death = api->listing.died && !culprit;
    if (api->listing.cut_short || (!lost.length && !unexplained_death))
        return;
    struct finding *finding = add_conflict(diagnosis, api);
    if (lost.length)
        finding_evidence(finding, "No program can reach %s, which its driver lists when alone.",
                         text_view(&lost));
    FOR_EACH (driver, api->drivers) {
        const char *error = get_string(driver, "in_company.result.driver_error");
        strings_add(&finding->said, error);
        if (*error)
            finding_evidence(finding, "Once the others are loaded: %s", error);
    }
    if (unexplained_death)
        evidence_of_death(finding, api->listing);
    else if (api->listing.died)
        finding_blame(diagnosis, finding, culprit);
}

void rule_drivers(const struct diagnosis *diagnosis)
{
    FOR_ALL (api, diagnosis->apis) {
        const struct finding *culprit = NULL;
        bool isolated = false;
        FOR_EACH (driver, api->drivers) {
            struct run alone = run_of(listing_of_driver(api->json, driver));
            const struct finding *death = judge_listing(diagnosis, api, driver, alone);
            culprit = culprit ? culprit : death;
            isolated |= alone.json != NULL;
            judge_manners(diagnosis, api, driver);
        }
        judge_measuring(diagnosis, api);
        if (!isolated)
            culprit =
                judge_listing(diagnosis, api, driver_on_stack(api, api->listing), api->listing);
        judge_company(diagnosis, api, culprit);
    }
}

static bool fails_only_in_company(const struct device *device)
{
    bool passes_alone = false;
    FOR_EACH (check, device->checks)
        passes_alone |= get_flag(check, "alone") && check_passed(check) &&
                        string_is(check, "level", device->failed_check.level);
    return device->status == DEVICE_FAILED && !device->failed_check.alone && passes_alone;
}

void rule_device_conflicts(const struct diagnosis *diagnosis)
{
    FOR_ALL (device, diagnosis->devices) {
        if (device->is_apps || !fails_only_in_company(device))
            continue;
        struct finding *conflict = add_conflict(diagnosis, diagnosis_api(diagnosis, device->api));
        finding_evidence(conflict, "%s (%s) passes the same check with its driver alone.",
                         device->name, device->id);
        FOR_ALL (finding, diagnosis->findings)
            if (finding->device == device && finding->severity > INFO)
                finding_blame(diagnosis, finding, conflict);
    }
}
