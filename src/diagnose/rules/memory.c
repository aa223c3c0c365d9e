/* What the pattern tests and the copies between cards showed. */
#include "base/apis.h"
#include "diagnose/app.h"
#include "diagnose/evidence.h"
#include "diagnose/fixes.h"
#include "diagnose/full_runs.h"
#include "diagnose/platform_fixes.h"
#include "diagnose/rules.h"
#include "report/memory_outcome.h"
#include "report/outcome.h"

#define SHOWN_COPIES 6
#define WORD_BYTES 8

static const char *size_at(struct size_text *text, const json_t *object, const char *path)
{
    *text = size_text((uint64_t)get_integer(object, path));
    return text->text;
}
#define SIZE_AT(object, path) size_at(&(struct size_text){{0}}, object, path)

static void describe_wrong_words(json_t *finding, const json_t *round)
{
    const json_t *first = get(round, "faults.first");
    long long wrong = get_integer(round, "faults.wrong_words");
    long long sampled = get_integer(round, "faults.wrong_sampled");
    if (wrong)
        finding_evidence(finding, "%lld 64-bit word%s came back wrong from %s of patterns%s.",
                         wrong, plural(wrong), SIZE_AT(round, "tested"),
                         get_flag(round, "complete") ? " and their inverse"
                                                     : ", before the test ended early");
    else
        finding_evidence(finding,
                         "The device's own kernel finds nothing wrong in %s, but the host read "
                         "back %lld wrong word%s.",
                         SIZE_AT(round, "tested"), sampled, plural(sampled));
    if (!first)
        return;
    AUTO_FREE char *contents =
        string_is(first, "found", get_string(first, "expected"))
            ? must_copy("was right when the host read it")
            : format("holds 0x%s instead of 0x%s", get_string(first, "found"),
                     get_string(first, "expected"));
    finding_evidence(finding, "The first is at offset 0x%llx of buffer %lld (%s), and %s.",
                     get_integer(first, "offset"), get_integer(first, "buffer"),
                     SIZE_AT(first, "buffer_bytes"), contents);
}

static json_t *judge_faults(struct diagnosis *diagnosis, const json_t *device, const json_t *test)
{
    const json_t *round = get(test, "result.round");
    const json_t *faults = get(round, "faults");
    json_t *finding = NULL;
    if (memory_test_wrapped(test)) {
        finding = finding_add_for_device(diagnosis, DEVICE_LIMIT_EXCEEDED, ERROR, device,
                                         "buffers over 4 GiB");
        finding_evidence(finding,
                         "It gives %s in one allocation, and then loses data without an error. In "
                         "small buffers, %s hold their data.",
                         SIZE_AT(round, "largest"), SIZE_AT(test, "result.small_round.tested"));
        describe_wrong_words(finding, round);
        fix_by_updating_driver(diagnosis, finding, "Update the driver.");
        finding_fix(finding, NULL, "Until then, keep every buffer under 4 GiB.");
    } else if (has(faults, "wrong_words") || has(faults, "wrong_sampled")) {
        finding = finding_add_for_device(diagnosis, DEVICE_MEMORY_FAULTY, ERROR, device, NULL);
        describe_wrong_words(finding, round);
        if (get_integer(faults, "wrong_words") >= get_integer(round, "tested") / WORD_BYTES)
            finding_evidence(finding, "So many point to the driver rather than to the chips.");
    } else {
        finding = finding_add_for_device(diagnosis, WRONG_RESULTS, ERROR, device, NULL);
        finding_evidence(finding,
                         "The driver reports success, but the kernel that verifies memory %s.",
                         has(faults, "blind") ? "accepts words that are known to be wrong"
                                              : "leaves answers unwritten or garbled");
    }
    evidence_of_output(finding, test);
    return finding;
}

static void judge_refusal(struct diagnosis *diagnosis, const json_t *device, const json_t *result)
{
    json_t *finding =
        finding_add_for_device(diagnosis, DEVICE_LIMIT_EXCEEDED, WARNING, device, "large models");
    AUTO_FREE char *description = describe_failure(get(result, "refused.failure"));
    finding_evidence(finding, "It advertises %s in one allocation, but twice refused %s: %s.",
                     SIZE_AT(device, "largest_allocation"), SIZE_AT(result, "refused.bytes"),
                     description);
    finding_evidence(finding, "The memory was there: it gave %s in buffers of up to %s.",
                     SIZE_AT(result, "round.tested"), SIZE_AT(result, "round.largest"));
}

/* The memory is tested through one API, and is the same for all. */
static void disqualify_card(const struct diagnosis *diagnosis, const json_t *tested)
{
    FOR_EACH (device, has(tested, "card") ? diagnosis->devices : NULL)
        if (string_is(device, "card", get_string(tested, "card")))
            disqualify(diagnosis, device);
}

static void judge_test(struct diagnosis *diagnosis, const json_t *test)
{
    json_t *device = device_of(diagnosis, test);
    AUTO_FREE char *what = format("The memory test of %s", get_string(test, "device"));
    json_t *fault = memory_test_saw_faults(test) ? judge_faults(diagnosis, device, test) : NULL;
    if (has(test, "result.refused"))
        judge_refusal(diagnosis, device, get(test, "result"));
    json_t *ending = judge_ending(diagnosis, test, what);
    if (finding_is(fault, DEVICE_MEMORY_FAULTY)) {
        finding_blame(diagnosis, ending, fault);
        disqualify_card(diagnosis, device);
    }
    /* A device that fails only in huge buffers still serves whoever waives that. */
    if (ending || (fault && !memory_test_wrapped(test)))
        disqualify(diagnosis, device);
    if (!memory_skip_reason(test))
        return;
    json_t *note = finding_add_for_device(diagnosis, MEMORY_NOT_TESTED, INFO, device, NULL);
    finding_evidence(note, "It was left alone: %s.", memory_skip_reason(test));
    if (has(test, "result.error"))
        evidence_of_failure(note, get(test, "result.error"));
}

/* An NCCL build of the CUDA backend has peer access whatever the variable says. */
static bool app_has_nccl(const struct diagnosis *diagnosis)
{
    FOR_EACH (backend, get(diagnosis->facts, "app.backends"))
        FOR_EACH (library, get(backend, "libraries"))
            if (starts_with(base_name(string_of(library)), "libnccl.so"))
                return true;
    return false;
}

static bool ggml_copies_so(const struct diagnosis *diagnosis, const char *api, bool direct)
{
    const json_t *variables = get(diagnosis->facts, "variables.values");
    if (app_has_ggml(diagnosis) && !app_uses_api(diagnosis, api, NULL))
        return false;
    if (same(api, "cuda"))
        return !direct || has(variables, "GGML_CUDA_P2P") || app_has_nccl(diagnosis);
    return !string_is(variables, "GGML_SYCL_DEV2DEV_MEMCPY", "2");
}

static void describe_copy(json_t *finding, const json_t *pair, const json_t *copy)
{
    const json_t *wrong = get(copy, "wrong");
    bool back = get_flag(copy, "back");
    long long words = get_integer(wrong, "words");
    AUTO_FREE char *outcome =
        !wrong ? describe_failure(get(copy, "failure"))
        : get_flag(wrong, "untouched")
            ? format("a copy of %s reports success, and nothing arrives", SIZE_AT(wrong, "bytes"))
            : format("a copy of %s arrives with %lld wrong word%s, the first at offset 0x%llx",
                     SIZE_AT(wrong, "bytes"), words, plural(words), get_integer(wrong, "offset"));
    finding_evidence(finding, "From %s to %s, %s peer access, %s.",
                     get_string(pair, back ? "peer" : "device"),
                     get_string(pair, back ? "device" : "peer"),
                     get_flag(copy, "direct") ? "with" : "without", outcome);
}

static void advise_on_copies(const struct diagnosis *diagnosis, json_t *finding, const char *api,
                             bool only_direct)
{
    bool is_cuda = same(api, "cuda");
    json_auto_t *changes = is_cuda ? json_pack("{sn}", "GGML_CUDA_P2P")
                                   : json_pack("{ss}", "GGML_SYCL_DEV2DEV_MEMCPY", "2");
    if (finding_severity(finding) != ERROR)
        finding_evidence(finding, "As things are set, ggml does not copy this way.");
    else if (!is_cuda)
        fix_by_environment(finding, changes, "Make a recent SYCL backend copy through the host");
    else if (only_direct && !app_has_nccl(diagnosis))
        fix_by_environment(finding, changes, "The copies are right without peer access");
    else
        finding_fix(finding, NULL,
                    "Build ggml with -DGGML_CUDA_NO_PEER_COPY=ON and without NCCL, use one card, "
                    "or try another driver.");
}

/* A board that spoils one pair's copies tends to spoil all, so an API gets one finding. */
static void judge_copies(struct diagnosis *diagnosis, const char *api)
{
    AUTO_FREE char *cards = format("%s cards", api_title(api));
    json_t *finding = NULL;
    bool only_direct = true;
    size_t count = 0;
    FOR_EACH (pair, get(diagnosis->facts, "memory.copies")) {
        FOR_EACH (copy, get(pair, "result.copies")) {
            if (!string_is(device_of(diagnosis, pair), "api", api) || !copy_went_wrong(copy))
                continue;
            bool direct = get_flag(copy, "direct");
            finding = finding_once(diagnosis, MULTI_GPU_PEER_COPY,
                                   ggml_copies_so(diagnosis, api, direct) ? ERROR : WARNING, api,
                                   cards, has(copy, "wrong") ? "corrupt data" : "fail");
            only_direct &= direct;
            if (++count <= SHOWN_COPIES)
                describe_copy(finding, pair, copy);
        }
    }
    if (!finding)
        return;
    set_string(finding, "api", api);
    if (count > SHOWN_COPIES)
        finding_evidence(finding, "%zu more go wrong.", count - SHOWN_COPIES);
    advise_on_copies(diagnosis, finding, api, only_direct);
}

void rule_memory(struct diagnosis *diagnosis)
{
    FOR_EACH (test, get(diagnosis->facts, "memory.tests"))
        judge_test(diagnosis, test);
    FOR_EACH (pair, get(diagnosis->facts, "memory.copies")) {
        AUTO_FREE char *what = format("The test of copies between %s and %s",
                                      get_string(pair, "device"), get_string(pair, "peer"));
        json_t *ending = judge_ending(diagnosis, pair, what);
        if (ending && run_died(pair))
            finding_evidence(ending, "The other card is %s.", get_string(pair, "peer"));
    }
    FOR_EACH (api, get_count(diagnosis->facts, "memory.copies") ? diagnosis->apis : NULL)
        judge_copies(diagnosis, get_string(api, "api"));
}
