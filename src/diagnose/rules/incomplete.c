/* Whether all ran that was meant to. */
#include "diagnose/advice/evidence.h"
#include "diagnose/rules/failures.h"
#include "diagnose/rules/rules.h"
#include "diagnose/situation/obstacles.h"
#include "report/filter.h"
#include "report/model_load.h"
#include "report/outcome.h"

struct finding *add_incomplete(const struct diagnosis *diagnosis, const char *reason)
{
    struct finding *finding =
        finding_once(diagnosis, CHECK_INCOMPLETE, WARNING, NULL, reason, NULL);
    strings_add_unique(&finding->subjects, reason);
    return finding;
}

const char *why_cut_short(struct run run)
{
    return same(run.reason, REASON_DEADLINE) ? "the deadline passed" : run.reason;
}

static void note_if_cut_short(const struct diagnosis *diagnosis, const json_t *json,
                              const char *what)
{
    struct run run = run_of(json);
    if (!run.cut_short)
        return;
    const char *reason = why_cut_short(run);
    struct finding *finding = add_incomplete(diagnosis, reason);
    if (!same(finding->subjects.items[0], reason))
        finding_evidence(finding, "Besides, %s.",
                         same(reason, REASON_INTERRUPTED) ? "doctor was interrupted" : reason);
    if (*run.step)
        finding_evidence(finding, "%s was stopped at the step \"%s\".", what, run.step);
    else
        finding_evidence(finding, "%s did not start.", what);
}

static void note_listings(const struct diagnosis *diagnosis, const struct api *api)
{
    note_if_cut_short(diagnosis, api->listing.json, api_title(api->id));
    note_if_cut_short(diagnosis, get(api->json, "measuring"), "The query of free memory");
    FOR_EACH (driver, api->drivers)
        note_if_cut_short(diagnosis, get(driver, "listing"),
                          base_name(get_string(driver, "library")));
}

static void note_if_unbuilt(const struct diagnosis *diagnosis)
{
    FOR_ALL (card, diagnosis->cards)
        if (card->level_zero && !obstacle_is_deliberate(card) &&
            !diagnosis_api(diagnosis, API_LEVEL_ZERO)->json &&
            selectors_admit_api(diagnosis->request.devices, API_LEVEL_ZERO))
            finding_evidence(add_incomplete(diagnosis, "this doctor was built without Level Zero"),
                             "%s needs it. Build with -DDOCTOR_LEVEL_ZERO=ON.", card->name);
}

static void note_if_filtered_out(const struct diagnosis *diagnosis)
{
    bool any_empty = false;
    FOR_ALL (device, diagnosis->devices) {
        if (device->checks && !device->empty_check)
            return;
        any_empty |= device->empty_check != NULL;
    }
    if (!any_empty)
        return;
    AUTO_FREE char *filter = filter_as_options(diagnosis->request.json);
    AUTO_FREE char *reason = format("%s leaves nothing to run", filter);
    struct finding *finding = finding_add(diagnosis, CHECK_INCOMPLETE, WARNING, NULL, reason, NULL);
    FOR_ALL (device, diagnosis->devices)
        if (device->empty_check)
            evidence_of_listing_only(finding, device);
    finding_fix(finding, NULL,
                "Widen the filter or raise --level. Some ops and types run only with --app; "
                "without a filter, -v shows those of each device.");
}

void rule_incomplete(const struct diagnosis *diagnosis)
{
    note_if_unbuilt(diagnosis);
    struct run inspection = run_of(get(diagnosis->facts, "inspection"));
    if (has(diagnosis->facts, "interrupted_by"))
        add_incomplete(diagnosis, REASON_INTERRUPTED);
    if (inspection.died)
        evidence_of_death(add_incomplete(diagnosis, "the system could not be inspected"),
                          inspection);
    note_if_cut_short(diagnosis, inspection.json, "The inspection of the system");
    FOR_ALL (api, diagnosis->apis)
        note_listings(diagnosis, api);
    note_listings(diagnosis, &diagnosis->ggml);
    FOR_ALL (device, diagnosis->devices)
        FOR_EACH (check, device->checks)
            note_if_cut_short(diagnosis, check, device->id);
    struct model_load load = model_load_of(diagnosis->model.json);
    note_if_cut_short(diagnosis, load.accept.json, "The app's reading of the model");
    note_if_cut_short(diagnosis, load.run.json, "The run of the model");
    note_if_filtered_out(diagnosis);
}
