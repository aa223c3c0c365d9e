#include "diagnose/full_runs.h"

#include "diagnose/evidence.h"
#include "diagnose/rules.h"
#include "report/memory_outcome.h"
#include "report/outcome.h"

json_t *device_of(const struct diagnosis *diagnosis, const json_t *entry)
{
    return find_by(diagnosis->devices, "id", get_string(entry, "device"));
}

void disqualify(const struct diagnosis *diagnosis, json_t *device)
{
    if (!string_is(device, "status", "ok"))
        return;
    set_string(device, "status", "failed");
    const json_t *card = find_by(diagnosis->cards, "key", get_string(device, "card"));
    json_t *reach = find_by(get(card, "apis"), "api", get_string(device, "api"));
    if (string_is(reach, "state", "ok"))
        set_string(reach, "state", "failed");
}

static json_t *incomplete(struct diagnosis *diagnosis, const char *reason)
{
    json_t *finding = finding_of_kind(diagnosis, CHECK_INCOMPLETE);
    return finding ? finding
                   : finding_add(diagnosis, CHECK_INCOMPLETE, WARNING, NULL, reason, NULL);
}

json_t *judge_ending(struct diagnosis *diagnosis, const json_t *run, const char *what)
{
    const json_t *device = device_of(diagnosis, run);
    const json_t *error = get(run, "result.error");
    const char *reason = get_string(run, "reason");
    if (run_was_cut_short(run)) {
        finding_evidence(
            incomplete(diagnosis, same(reason, "deadline") ? "the deadline passed" : reason),
            "%s %s.", what, has(run, "last.step") ? "was stopped" : "did not start");
    } else if (run_died(run)) {
        const char *api = get_string(device, "api");
        const json_t *driver = driver_on_stack(diagnosis_api(diagnosis, api), run);
        return add_death(diagnosis, api,
                         has(device, "driver") ? get_string(device, "driver")
                                               : get_string(driver, "library"),
                         device, run);
    } else if (get_flag(error, "contention") && !memory_skip_reason(run)) {
        AUTO_FREE char *description = describe_failure(error);
        finding_evidence(incomplete(diagnosis, "a driver ran out of resources"),
                         "%s ended when %s.", what, description);
    } else if (error && !memory_skip_reason(run)) {
        json_t *finding = finding_add_for_device(
            diagnosis, kind_of_failed_step(get_string(error, "step")), ERROR, device, NULL);
        finding_evidence(finding, "%s ended there.", what);
        evidence_of_failure(finding, error);
        evidence_of_output(finding, run);
        return finding;
    }
    return NULL;
}
