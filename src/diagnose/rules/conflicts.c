/* What works with one driver alone, and not in the environment as given. */
#include "base/apis.h"
#include "diagnose/evidence.h"
#include "diagnose/rules.h"
#include "report/outcome.h"

static json_t *add_conflict(struct diagnosis *diagnosis, const json_t *api)
{
    const char *id = get_string(api, "api");
    json_t *finding =
        finding_add(diagnosis, same(id, "opencl") ? OPENCL_ICD_CONFLICT : DRIVER_CONFLICT, ERROR,
                    id, api_title(id), NULL);
    set_string(finding, "api", id);
    AUTO_TEXT struct text names = {0};
    FOR_EACH (driver, get(api, "drivers"))
        text_add_item(&names, ", ", "%s", base_name(get_string(driver, "library")));
    finding_evidence(finding, "Every %s program loads all of %s.", api_title(id),
                     text_view(&names));
    return finding;
}

static json_t *death_while_listing(const struct diagnosis *diagnosis, const json_t *api)
{
    FOR_EACH (finding, diagnosis->findings)
        if (has(finding, "crash") && !has(finding, "device") &&
            string_is(finding, "api", get_string(api, "api")))
            return finding;
    return NULL;
}

static void judge_listing(struct diagnosis *diagnosis, const json_t *api)
{
    const json_t *together = get(api, "listing");
    json_t *culprit = death_while_listing(diagnosis, api);
    AUTO_TEXT struct text lost = {0};
    FOR_EACH (device, get(api, "devices"))
        if (!get_flag(device, "as_given") &&
            !string_is(culprit, "library", get_string(device, "driver")))
            text_add_item(&lost, ", ", "%s (%s)", get_string(device, "name"),
                          get_string(device, "id"));
    bool unexplained_death = run_died(together) && !culprit;
    if (run_was_cut_short(together) || (!lost.length && !unexplained_death))
        return;
    json_t *finding = add_conflict(diagnosis, api);
    if (lost.length)
        finding_evidence(finding, "No program can reach %s, which its driver lists when alone.",
                         text_view(&lost));
    FOR_EACH (driver, get(api, "drivers"))
        if (has(driver, "in_company.result.driver_error"))
            finding_evidence(finding, "Once the others are loaded: %s",
                             get_string(driver, "in_company.result.driver_error"));
    if (unexplained_death)
        evidence_of_death(finding, together);
    else if (run_died(together))
        finding_blame(diagnosis, finding, culprit);
}

static bool fails_only_in_company(const json_t *device)
{
    const json_t *failed = device_failed_check(device);
    bool passes_alone = false;
    FOR_EACH (check, get(device, "checks"))
        passes_alone |= get_flag(check, "alone") && check_passed(check) &&
                        string_is(check, "level", get_string(failed, "level"));
    return string_is(device, "status", "failed") && !get_flag(failed, "alone") && passes_alone;
}

static void judge_device(struct diagnosis *diagnosis, const json_t *api, const json_t *device)
{
    const char *id = get_string(device, "id");
    json_t *conflict = add_conflict(diagnosis, api);
    finding_evidence(conflict, "%s (%s) passes the same check with its driver alone.",
                     get_string(device, "name"), id);
    FOR_EACH (finding, diagnosis->findings)
        if (string_is(finding, "device", id) && finding_severity(finding) > INFO)
            finding_blame(diagnosis, finding, conflict);
}

void rule_conflicts(struct diagnosis *diagnosis)
{
    FOR_EACH (api, diagnosis->apis) {
        judge_listing(diagnosis, api);
        FOR_EACH (device, diagnosis->devices)
            if (string_is(device, "api", get_string(api, "api")) && fails_only_in_company(device))
                judge_device(diagnosis, api, device);
    }
}
