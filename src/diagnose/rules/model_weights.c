/* What a scan (probes/weights/weights.h) found in the model's weights. */
#include "diagnose/rules/failures.h"
#include "diagnose/rules/rules.h"

#define MOST_NAMED 3
/* Downloaders fetch pieces of at least this size. */
#define LEAST_PIECE ((uint64_t)1 << 20)

static bool found_damage(const json_t *scan)
{
    return has(scan, "zeros") || has(scan, "non_finite") || has(scan, "unreadable");
}

static uint64_t length_of(const json_t *run)
{
    return (uint64_t)(get_integer(run, "end") - get_integer(run, "start"));
}

/* Words that name the entry's file, where that is not the whole model. */
static const char *in_file(struct finding *finding, const struct model *model, const json_t *entry)
{
    return model->files > 1 ? finding_text(finding, " of %s", base_name(get_string(entry, "file")))
                            : "";
}

static const char *likely_cause(const json_t *run)
{
    if (string_is(run, "sign", "vital"))
        return "The likely cause is a faulty conversion.";
    if (get_flag(run, "reaches_end"))
        return "The likely cause is a download or a copy that reserved the file's full size and "
               "then stopped.";
    return length_of(run) >= LEAST_PIECE
               ? "The likely cause is a download in pieces, of which some never arrived."
               : "The likely cause is a crash while the file was written, or a faulty disk.";
}

static void add_run(struct finding *finding, const struct model *model, const json_t *run)
{
    const char *first = get_string(run, "first_tensor");
    long long tensors = get_integer(run, "tensors");
    finding_evidence(finding, "%s of zeros start at byte %lld%s%s, in %s.",
                     size_text(length_of(run)).text, get_integer(run, "start"),
                     in_file(finding, model, run),
                     get_flag(run, "reaches_end") ? " and reach the file's end" : "",
                     tensors > 1 ? finding_text(finding, "the %lld tensors from %s to %s", tensors,
                                                first, get_string(run, "last_tensor"))
                                 : first);
}

static void add_zeros(struct finding *finding, const struct model *model, const json_t *scan)
{
    const json_t *longest = NULL;
    FOR_EACH (run, get(scan, "zeros")) {
        if (run_index < MOST_NAMED)
            add_run(finding, model, run);
        longest = length_of(run) > length_of(longest) ? run : longest;
    }
    if (!longest)
        return;
    if (get_integer(scan, "zero_runs") > MOST_NAMED)
        finding_evidence(finding, "In all, %lld such runs were found, with %s.",
                         get_integer(scan, "zero_runs"),
                         size_text((uint64_t)get_integer(scan, "zero_bytes")).text);
    if (string_is(longest, "sign", "torn"))
        finding_evidence(finding,
                         "Zeros cut through a row of %s, which padding and pruning never do.",
                         get_string(longest, "tensor"));
    else if (string_is(longest, "sign", "vital"))
        finding_evidence(finding, "All of %s is zeros, and no model works without it.",
                         get_string(longest, "tensor"));
    if (get_flag(longest, "has_hole"))
        finding_evidence(finding, "The file has a hole there: the disk holds no data for it.");
    finding_evidence(finding, "%s", likely_cause(longest));
}

static void add_non_finite(struct finding *finding, const struct model *model, const json_t *scan)
{
    FOR_EACH (entry, get(scan, "non_finite"))
        if (entry_index < MOST_NAMED)
            finding_evidence(finding, "%s (%s) has a %s that is NaN or infinite, at byte %lld%s.",
                             get_string(entry, "tensor"), get_string(entry, "type"),
                             get_flag(entry, "is_scale") ? "scale" : "value",
                             get_integer(entry, "byte"), in_file(finding, model, entry));
    long long more = get_integer(scan, "non_finite_tensors") - MOST_NAMED;
    if (more > 0)
        finding_evidence(finding, "So %s %lld more tensor%s.", more == 1 ? "does" : "do", more,
                         plural(more));
    if (has(scan, "non_finite"))
        finding_evidence(finding,
                         "The likely cause is bytes that were overwritten, or a conversion "
                         "in which numbers overflowed.");
}

static bool matches(const json_t *checksum)
{
    return has(checksum, "actual") &&
           string_is(checksum, "actual", get_string(checksum, "expected"));
}

/* Whether the files with this list's damage are as they were when they got their names. */
static bool is_as_named(const json_t *scan, const char *list)
{
    FOR_EACH (entry, get(scan, list))
        if (!matches(find_by(get(scan, "checksums"), "file", get_string(entry, "file"))))
            return false;
    return true;
}

static struct finding *add_damage(const struct diagnosis *diagnosis, const json_t *scan)
{
    const struct model *model = &diagnosis->model;
    struct finding *finding =
        finding_add(diagnosis, MODEL_WEIGHTS_DAMAGED, ERROR, NULL, base_name(model->path),
                    has(scan, "unreadable") ? "has weights that cannot be read"
                    : has(scan, "zeros")    ? "has zeros in place of weights"
                                            : "has weights that are not finite numbers",
                    NULL);
    FOR_EACH (entry, get(scan, "unreadable"))
        finding_evidence(finding, "Reading fails at byte %lld%s.", get_integer(entry, "byte"),
                         in_file(finding, model, entry));
    add_zeros(finding, model, scan);
    add_non_finite(finding, model, scan);
    if (get_integer(scan, "bytes_read") < get_integer(scan, "bytes"))
        finding_evidence(finding, "Only a part was read, so %sthere may be more damage.",
                         has(scan, "zeros") && scan == model->sample ? "sizes are estimates, and "
                                                                     : "");
    if (has(scan, "unreadable")) {
        finding_fix(finding, NULL,
                    "Check the disk or the network share, and that no program is replacing the "
                    "file. Then download it again.");
    } else if (is_as_named(scan, "zeros") && is_as_named(scan, "non_finite")) {
        finding_evidence(finding, "The SHA-256 matches, so the damage is older than this copy.");
        finding_fix(finding, NULL,
                    "Get another conversion of the model. The same download would give the same "
                    "file.");
    }
    return finding;
}

static void judge_checksum(const struct diagnosis *diagnosis, const json_t *checksum,
                           const struct finding *damage)
{
    if (!has(checksum, "actual") || matches(checksum))
        return;
    const char *name = base_name(get_string(checksum, "file"));
    bool is_declared = get_flag(checksum, "is_declared");
    struct finding *finding = finding_add(diagnosis, MODEL_CHECKSUM_MISMATCH,
                                          is_declared ? ERROR : INFO, name, name, NULL);
    finding_evidence(finding, "It is stored under the name %s.", get_string(checksum, "expected"));
    finding_evidence(finding, "Its contents have the SHA-256 %s.", get_string(checksum, "actual"));
    if (is_declared)
        finding_blame(diagnosis, finding, damage);
    else
        finding_fix(finding, NULL,
                    "Compare that with the publisher's checksum. The name may be the hash of "
                    "something else, such as a URL.");
}

static void note_if_stopped(const struct diagnosis *diagnosis, const json_t *scan)
{
    if (has(scan, "stopped"))
        finding_evidence(add_incomplete(diagnosis, why_cut_short((struct run){
                                                       .reason = get_string(scan, "stopped")})),
                         "The scan of the weights was stopped after %s of %s.",
                         size_text((uint64_t)get_integer(scan, "bytes_read")).text,
                         size_text((uint64_t)get_integer(scan, "bytes")).text);
}

void rule_model_weights(const struct diagnosis *diagnosis)
{
    const struct model *model = &diagnosis->model;
    note_if_stopped(diagnosis, model->scan ? model->scan : model->sample);
    /* A full scan that was stopped may not have come to what the sample found. */
    const json_t *scan = found_damage(model->scan) || (model->scan && !has(model->scan, "stopped"))
                             ? model->scan
                             : model->sample;
    const struct finding *damage = found_damage(scan) ? add_damage(diagnosis, scan) : NULL;
    FOR_EACH (checksum, get(model->scan, "checksums"))
        judge_checksum(diagnosis, checksum, damage);
}
