#include "diagnose/advice/evidence.h"

#include <string.h>

#define KEPT_LINES 12

void evidence_of_words(struct finding *finding, const char *words)
{
    strings_add(&finding->said, words);
    finding_evidence(finding, "%s", words);
}

void evidence_of_failure(struct finding *finding, const json_t *failure)
{
    AUTO_FREE char *description = describe_failure(failure);
    strings_add(&finding->said, description);
    if (has(failure, "subject"))
        finding_evidence(finding, "For %s, %s.", get_string(failure, "subject"), description);
    else
        finding_evidence(finding, "%s.", description);
    if (has(failure, "call") && !*finding->output)
        finding->output = get_string(failure, "message");
}

void evidence_of_output(struct finding *finding, struct run run)
{
    AUTO_FREE char *output = trim(must_copy(run.output));
    const char *start = output + strlen(output);
    for (int lines = 0; start > output && (start[-1] != '\n' || ++lines < KEPT_LINES);)
        start--;
    if (!*finding->output)
        finding->output = finding_text(finding, "%s", start);
}

static const char *describe_step(const char *step)
{
    static const struct {
        const char *step, *doing;
    } steps[] = {
        {"inspect", "inspecting"},
        {"open loader", "opening the loader"},
        {"load", "loading the driver"},
        {"start", "starting"},
        {"enumerate", "listing devices"},
        {"context", "creating a context"},
        {"build", "building"},
        {"kernel", "creating a kernel"},
        {"upload", "copying to the device"},
        {"launch", "running a kernel"},
        {"read back", "copying from the device"},
        {"release", "cleaning up"},
        {"feature", "trying a feature"},
        {"unclaimed feature", "trying a feature"},
    };
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        if (same(steps[i].step, step))
            return steps[i].doing;
    return *step ? step : "waiting between calls";
}

void evidence_of_death(struct finding *finding, struct run run)
{
    AUTO_FREE char *crash = describe_crash(run.crash);
    finding_evidence(finding, *run.subject ? "While %s (%s), %s." : "While %s%s, %s.",
                     describe_step(run.step), run.subject, crash);
    json_decref(finding->crash);
    finding->crash = json_deep_copy(run.crash);
    evidence_of_output(finding, run);
}

void evidence_of_listing_only(struct finding *finding, const struct device *device)
{
    finding_evidence(finding, "%s was only listed: %s.", device->id, device->skipped);
}
