/* Drivers that die or misbehave. */
#include "base/apis.h"
#include "diagnose/evidence.h"
#include "diagnose/fixes.h"
#include "diagnose/rules.h"
#include "report/outcome.h"

static const char *short_name(const char *library)
{
    return library && *library ? base_name(library) : "in use";
}

static json_t *add_for_driver(struct diagnosis *diagnosis, enum finding_kind kind,
                              enum severity severity, const char *api, const char *library,
                              const char *detail)
{
    AUTO_FREE char *scope = format("%s:%s", api, short_name(library));
    json_t *finding = finding_add(diagnosis, kind, severity, scope, api_title(api),
                                  short_name(library), detail, NULL);
    set_string(finding, "api", api);
    set_string(finding, "library", library);
    return finding;
}

json_t *add_death(struct diagnosis *diagnosis, const char *api, const char *library,
                  const json_t *device, const json_t *run)
{
    const char *kind = get_string(run, "crash.kind");
    const char *verb = same(kind, "exception") ? "throws an exception"
                       : same(kind, "exit")    ? "ends the program"
                                               : "crashes";
    json_t *finding = add_for_driver(diagnosis, same(kind, "hang") ? DRIVER_HANG : DRIVER_CRASH,
                                     ERROR, api, library, verb);
    set_string(finding, "device", get_string(device, "id"));
    set_from(finding, "card", device);
    set_string(finding, "link", device ? "kernels" : NULL);
    evidence_of_death(finding, run);
    return finding;
}

static void judge_listing(struct diagnosis *diagnosis, const json_t *api, const json_t *driver,
                          const json_t *listing)
{
    const char *id = get_string(api, "api");
    const char *library = get_string(driver, "library");
    if (run_died(listing)) {
        json_t *finding = add_death(diagnosis, id, library, NULL, listing);
        if (get_count(api, "drivers") > 1)
            fix_by_unregistering(diagnosis, finding, driver);
    } else if (has(listing, "result.listing_errors")) {
        json_t *finding = add_for_driver(diagnosis, ENUMERATION_FAILED, WARNING, id, library, NULL);
        FOR_EACH (error, get(listing, "result.listing_errors"))
            evidence_of_failure(finding, error);
        evidence_of_output(finding, listing);
    }
}

/* Only runs with this driver alone say anything about its manners. */
static void judge_manners(struct diagnosis *diagnosis, const json_t *api, const json_t *driver)
{
    const char *library = get_string(driver, "library");
    json_auto_t *runs = json_pack("[O*]", listing_of_driver(api, driver));
    FOR_EACH (device, get(api, "devices"))
        FOR_EACH (check, get(device, "checks"))
            if (string_is(device, "driver", library) &&
                (get_flag(check, "alone") || get_count(api, "drivers") == 1))
                json_array_append(runs, check);
    long long printed = 0;
    bool left_process = false;
    FOR_EACH (run, runs) {
        printed += get_integer(run, "output_bytes");
        left_process |= run_left_process(run);
    }
    if (printed > FLOOD_BYTES)
        finding_evidence(
            add_for_driver(diagnosis, DRIVER_NOISY, INFO, get_string(api, "api"), library, NULL),
            "It printed %s.", size_text((uint64_t)printed).text);
    if (left_process)
        finding_evidence(add_for_driver(diagnosis, DRIVER_LEFT_PROCESS, INFO,
                                        get_string(api, "api"), library, NULL),
                         "The process kept the program's output open; doctor ended it.");
}

json_t *driver_on_stack(const json_t *api, const json_t *run)
{
    FOR_EACH (frame, get(run, "crash.frames"))
        FOR_EACH (driver, get(api, "drivers"))
            if (same(base_name(get_string(frame, "module")),
                     base_name(get_string(driver, "library"))))
                return driver;
    return NULL;
}

/* Kernels do without the management interface, and not every program asks it. */
static void judge_measuring(struct diagnosis *diagnosis, const json_t *api)
{
    const json_t *run = get(api, "measuring");
    if (!run_died(run))
        return;
    json_t *finding = finding_add(diagnosis, FREE_MEMORY_QUERY_FAILED, WARNING, NULL,
                                  api_title(get_string(api, "api")), NULL);
    set_from(finding, "api", api);
    evidence_of_death(finding, run);
}

void rule_drivers(struct diagnosis *diagnosis)
{
    FOR_EACH (api, diagnosis->apis) {
        bool isolated = false;
        FOR_EACH (driver, get(api, "drivers")) {
            isolated |= listing_of_driver(api, driver) != NULL;
            judge_listing(diagnosis, api, driver, listing_of_driver(api, driver));
            judge_manners(diagnosis, api, driver);
        }
        judge_measuring(diagnosis, api);
        if (!isolated)
            judge_listing(diagnosis, api, driver_on_stack(api, get(api, "listing")),
                          get(api, "listing"));
    }
}
