/* Optional OpenCL features: absent is a note, claimed and broken is a fault. */
#include "diagnose/rules/rules.h"
#include "diagnose/situation/descriptions.h"
#include "report/outcome.h"

#define OLD_BUILDS_ABORT "ggml builds from before May 2025 do this regardless, and abort."

static const struct feature_text {
    const char *name, *title;
    const char *if_missing; /* null if ggml copes */
} texts[] = {
    {"fp16", "FP16", "ggml's OpenCL backend passes over such a device."},
    {"sub_group_reduce", "sub-groups", "ggml's OpenCL backend passes over such a device."},
    {"sub_group_shuffle", "sub-group shuffles", NULL},
    {"aligned_sub_buffer", "sub-buffers", NULL},
    {"non_uniform_work_groups", "non-uniform work-groups", OLD_BUILDS_ABORT},
    {"misaligned_sub_buffer", "misaligned sub-buffers", OLD_BUILDS_ABORT},
};

static const struct feature_text *text_for(const char *name)
{
    static const struct feature_text unknown = {.title = "a feature"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (same(texts[i].name, name))
            return &texts[i];
    return &unknown;
}

static char *describe_outcome(const json_t *feature)
{
    return has(feature, "failure") ? describe_failure(get(feature, "failure"))
                                   : describe_faults(get(feature, "faults"));
}

static void report_broken(const struct diagnosis *diagnosis, const struct device *device,
                          const json_t *feature)
{
    struct finding *finding =
        finding_add_for_device(diagnosis, OPENCL_FEATURE_BROKEN, ERROR, device,
                               text_for(get_string(feature, "name"))->title);
    AUTO_FREE char *outcome = describe_outcome(feature);
    finding_evidence(finding, "In a small kernel that uses it: %s.", outcome);
    strings_add(&finding->said, outcome);
    finding->output = get_string(feature, "failure.message");
}

static void add_missing(struct strings *lines, const struct device *device, const json_t *feature)
{
    const struct feature_text *text = text_for(get_string(feature, "name"));
    AUTO_FREE char *outcome = describe_outcome(feature);
    if (!text->if_missing)
        return;
    if (string_is(feature, "outcome", "not tried"))
        strings_add_owned(lines, format("It does not offer %s. %s", text->title, text->if_missing));
    else if (string_is(feature, "outcome", "refused"))
        strings_add_owned(lines,
                          format("It refuses %s: %s. %s", text->title, outcome, text->if_missing));
    else
        strings_add_owned(lines, format("It accepts %s and computes wrongly: %s. ggml builds from "
                                        "before May 2025 give garbage.",
                                        text->title, outcome));
    if (string_is(feature, "name", "misaligned_sub_buffer"))
        strings_add_owned(lines, format("Its sub-buffers must start at a multiple of %lld bytes.",
                                        device->sub_buffer_alignment));
}

static void judge_check(const struct diagnosis *diagnosis, const struct device *device,
                        const json_t *check)
{
    AUTO_STRINGS struct strings missing = {0};
    FOR_EACH (feature, get(check, "result.features")) {
        if (string_is(feature, "outcome", "works"))
            continue;
        if (get_flag(feature, "claimed"))
            report_broken(diagnosis, device, feature);
        else
            add_missing(&missing, device, feature);
    }
    if (check_died_of_unclaimed_feature(check))
        strings_add_owned(&missing, format("Its driver dies of %s, which it does not claim. So "
                                           "will ggml builds from before May 2025.",
                                           text_for(get_string(check, "last.subject"))->title));
    if (!missing.count)
        return;
    struct finding *finding =
        finding_add_for_device(diagnosis, OPENCL_FEATURE_MISSING, INFO, device, NULL);
    FOR_EACH_STRING (line, missing)
        finding_evidence(finding, "%s", line);
    if (check_died_of_unclaimed_feature(check))
        finding->crash = json_deep_copy(get(check, "crash"));
}

void rule_features(const struct diagnosis *diagnosis)
{
    FOR_ALL (device, diagnosis->devices) {
        const json_t *tried = NULL;
        FOR_EACH (check, device->checks)
            if (has(check, "result.features") && !check_failed(tried))
                tried = check;
        judge_check(diagnosis, device, tried);
    }
}
