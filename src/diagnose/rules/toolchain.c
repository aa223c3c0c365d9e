/* What became of the SYCL test program (toolchain/toolchain.h). */
#include "diagnose/rules/toolchain.h"

#include "diagnose/advice/cmake_fixes.h"
#include "diagnose/advice/evidence.h"
#include "diagnose/advice/fixes.h"
#include "diagnose/rules/causes.h"
#include "diagnose/rules/failures.h"
#include "diagnose/rules/rules.h"
#include "diagnose/situation/reach.h"
#include "knowledge/variables.h"
#include "report/outcome.h"
#include "report/toolchain_stage.h"

static const char *program_of(const json_t *job)
{
    return string_is(job, "step", "run")
               ? "The program"
               : base_name(string_of(json_array_get(get(job, "command"), 0)));
}

static bool hung(const json_t *job)
{
    return string_is(job, "crash.kind", "hang");
}

static void evidence_of_job(struct finding *finding, const json_t *job)
{
    const char *program = program_of(job);
    const json_t *result = get(job, "result");
    const char *thrown =
        get_string(result, has(result, "said_exception") ? "said_exception" : "said_no_device");
    if (hung(job))
        finding_evidence(finding, "%s made %s, and was stopped.", program,
                         get_string(job, "crash.message"));
    else if (has(result, "not_started"))
        finding_evidence(finding, "%s cannot be started: %s.", program,
                         get_string(result, "not_started"));
    else if (has(result, "signal"))
        finding_evidence(finding, "%s dies of %s.", program, get_string(result, "signal"));
    else if (*thrown)
        finding_evidence(finding, "SYCL throws \"%s\"", thrown);
    else if (get_integer(result, "status"))
        finding_evidence(finding, "%s ends with status %lld.", program,
                         get_integer(result, "status"));
    AUTO_FREE char *errors = array_join(get(result, "errors"), "\n");
    if (!*finding->output)
        finding->output = finding_text(finding, "%s", errors);
    evidence_of_output(finding, run_of(job));
}

/* Whether the job says nothing about the toolchain, because doctor could not see it through. */
static bool note_if_inconclusive(const struct diagnosis *diagnosis, const json_t *job)
{
    if (run_was_cut_short(job)) {
        /* rule_incomplete() speaks for an interrupted run. */
        if (!has(diagnosis->facts, "interrupted_by"))
            finding_evidence(add_incomplete(diagnosis, why_cut_short(run_of(job))),
                             "The test of the SYCL compiler did not get past the step \"%s\".",
                             get_string(job, "step"));
    } else if (run_died(job) && !hung(job)) {
        evidence_of_death(add_incomplete(diagnosis, "the test of the SYCL compiler died"),
                          run_of(job));
    } else if (string_is(job, "step", "run") &&
               string_is(job, "result.not_started", "Permission denied")) {
        finding_fix(add_incomplete(diagnosis, "the temporary folder allows no programs"), NULL,
                    "Set TMPDIR to a folder that is not mounted noexec.");
    } else {
        return false;
    }
    return true;
}

/* The cache that the compiler under test comes from, or null. */
static const json_t *own_cache(const struct diagnosis *diagnosis)
{
    return string_is(diagnosis->facts, "toolchain.compiler.origin", "cache")
               ? get(diagnosis->facts, "cmake")
               : NULL;
}

/* A failure in a configuration other than the build's is off the user's path. */
static enum severity severity_in(const struct diagnosis *diagnosis, const json_t *attempt)
{
    const char *configuration = get_string(own_cache(diagnosis), "configuration");
    return *configuration &&
                   !same_ignoring_case(configuration, get_string(attempt, "configuration"))
               ? WARNING
               : ERROR;
}

static void evidence_of_flags(struct finding *finding, const json_t *attempt, size_t left_out)
{
    AUTO_TEXT struct text line = {0};
    FOR_EACH (flag, get(attempt, "definitions"))
        text_add_item(&line, " ", "%s", string_of(flag));
    FOR_EACH (flag, get(attempt, "flags"))
        if (flag_index + left_out < get_count(attempt, "flags"))
            text_add_item(&line, " ", "%s", string_of(flag));
    FOR_EACH (flag, stage_of(attempt) == STAGE_LINK ? get(attempt, "link_flags") : NULL)
        text_add_item(&line, " ", "%s", string_of(flag));
    finding_evidence(finding, "The flags of %s: %s", get_string(attempt, "configuration"),
                     line.length ? text_view(&line) : "none");
}

static void judge_assertions(const struct diagnosis *diagnosis, const json_t *attempt)
{
    const char *configuration = get_string(attempt, "configuration");
    struct finding *finding = finding_add(
        diagnosis, SYCL_DEBUG_ASSERTIONS, severity_in(diagnosis, attempt),
        same(configuration, "Debug") ? NULL : configuration, configuration, "fail", NULL);
    finding_evidence(finding,
                     "With " ASSERTIONS_MACRO ", which ggml defines in Debug, %s cannot %s a "
                     "kernel that indexes a std::array.",
                     get_string(diagnosis->facts, "toolchain.compiler.path"),
                     get_string(attempt, "with_assertions.stage"));
    evidence_of_flags(finding, attempt, 1);
    evidence_of_job(finding, get(attempt, "with_assertions.job"));
    struct fix *fix = fix_by_dropping_assertions(finding, own_cache(diagnosis), configuration);
    fix->tried = TRIED_AND_WORKED;
    strings_add(&fix->seen,
                stage_of(attempt) == STAGE_DONE  ? "With it, the test program builds and "
                                                   "computes the right results."
                : stage_of(attempt) > STAGE_LINK ? "With it, the test program builds."
                                                 : "With it, the test program compiles.");
}

static void judge_runtime(const struct diagnosis *diagnosis, const json_t *toolchain,
                          const json_t *attempt)
{
    const json_t *runtime = get(toolchain, "runtime");
    const char *name = get_string(runtime, "name");
    bool linked = stage_of(get(attempt, "as_given")) > STAGE_LINK;
    bool is_absent = linked && !has(runtime, "found");
    struct finding *finding =
        finding_once(diagnosis, is_absent ? ONEAPI_RUNTIME_NOT_FOUND : ONEAPI_MIXED_INSTALL, ERROR,
                     NULL, name, NULL);
    if (is_absent)
        finding_evidence(finding, "The SYCL test program builds, and cannot start without %s.",
                         name);
    else
        finding_evidence(finding,
                         "The SYCL test program does not %s with the libraries on the path. The "
                         "compiler's own are in %s.",
                         linked ? "run" : "link", get_string(runtime, "folder"));
    if (has(runtime, "found"))
        finding_evidence(finding, "The runtime on the path is %s.", get_string(runtime, "found"));
    evidence_of_job(finding, get(attempt, "as_given.job"));
    fix_by_activating(diagnosis, finding, get(toolchain, "compiler"));
    struct fix *fix = fix_by_environment(finding, get(runtime, "environment"),
                                         "Put the compiler's own libraries first on the path");
    fix->tried = TRIED_AND_WORKED;
    strings_add(&fix->seen,
                stage_of(attempt) == STAGE_DONE
                    ? "With it, the test program computes the right results."
                    : "With it, the test program gets past this, and meets another fault.");
}

static const struct finding *cause_of_no_device(const struct diagnosis *diagnosis)
{
    FOR_EACH (experiment, get(diagnosis->facts, "experiments")) {
        const char *subject = get_string(experiment, "subject");
        if (string_is(experiment, "api", API_SYCL) && string_is(experiment, "outcome", "worked") &&
            variable_is_mask(subject))
            return mask_candidate(diagnosis, subject);
    }
    FOR_ALL (finding, diagnosis->findings)
        if (strings_contain(&finding->restores, API_SYCL) ||
            (same(finding->api, API_SYCL) && (finding->crash || finding->unloadable)))
            return finding;
    FOR_ALL (card, diagnosis->cards) {
        const struct finding *cause = cause_of_gap(diagnosis, card, API_LEVEL_ZERO);
        if (cause && same(card->vendor_id, VENDOR_INTEL))
            return cause;
    }
    return NULL;
}

/* A device that fails doctor's own kernels too. */
static const struct finding *cause_on_device(const struct diagnosis *diagnosis, const char *name)
{
    FOR_ALL (finding, diagnosis->findings) {
        const struct device *device = finding->device;
        if (device && device->status == DEVICE_FAILED && same(device->name, name) &&
            finding->severity > INFO)
            return finding;
    }
    return NULL;
}

static void explain_run(const struct diagnosis *diagnosis, struct finding *finding,
                        const json_t *attempt)
{
    const char *device = get_string(attempt, "job.result.said_device");
    finding->api = API_SYCL;
    if (*device) {
        finding_evidence(finding, "It builds, and runs on %s.", device);
        finding_blame(diagnosis, finding, cause_on_device(diagnosis, device));
        fix_by_updating_driver(diagnosis, finding, "Update that device's driver.");
        finding_fix(finding, NULL, "Or choose another device with ONEAPI_DEVICE_SELECTOR.");
        return;
    }
    finding->link = "runtimes";
    finding_evidence(finding, "It builds and starts, so the compiler is not at fault.");
    finding_blame(diagnosis, finding, cause_of_no_device(diagnosis));
    if (has(diagnosis->facts, "toolchain.runtime"))
        fix_by_activating(diagnosis, finding, get(diagnosis->facts, "toolchain.compiler"));
    if (!finding->cause)
        finding_fix(finding, NULL,
                    "Install a driver that SYCL can use: Intel's compute runtime "
                    "for a GPU, or Intel's OpenCL runtime for the CPU.");
}

static const char *describe_stage(const json_t *attempt)
{
    static const char *const failures[] = {
        [STAGE_COMPILE] = "does not compile",    [STAGE_LINK] = "does not link",
        [STAGE_START] = "does not start",        [STAGE_DEVICE] = "has no device to run on",
        [STAGE_COMPUTE] = "fails on the device", [STAGE_RESULTS] = "computes wrong results",
    };
    const json_t *job = get(attempt, "job");
    if (stage_of(attempt) == STAGE_DEVICE && !has(job, "result.said_no_device"))
        return "fails while SYCL looks for a device";
    return failures[stage_of(attempt)];
}

static void judge_failure(const struct diagnosis *diagnosis, const json_t *attempt,
                          const json_t *other)
{
    enum stage stage = stage_of(attempt);
    AUTO_FREE char *in_one =
        format("%s in %s", describe_stage(attempt), get_string(attempt, "configuration"));
    /* The other configuration is cleared only if it got further. */
    const char *title = stage_of(other) > stage ? in_one : describe_stage(attempt);
    bool is_new = !own_draft(diagnosis, SYCL_TOOLCHAIN_FAILED, get_string(attempt, "stage"));
    struct finding *finding =
        finding_once(diagnosis, SYCL_TOOLCHAIN_FAILED, severity_in(diagnosis, attempt),
                     get_string(attempt, "stage"), title, NULL);
    if (is_new && stage >= STAGE_DEVICE)
        explain_run(diagnosis, finding, attempt);
    evidence_of_job(finding, get(attempt, "job"));
    if (stage <= STAGE_LINK)
        evidence_of_flags(finding, attempt, 0);
    if (is_new && stage <= STAGE_LINK && hung(get(attempt, "job")))
        finding_fix(finding, NULL, "If the machine is only slow, raise --timeout.");
    if (get_flag(attempt, "cure_failed"))
        finding_fix(finding, NULL, "Adding -U" ASSERTIONS_MACRO ".")->tried = TRIED_AND_FAILED;
}

static void judge_attempts(const struct diagnosis *diagnosis, const json_t *toolchain)
{
    const json_t *builds = get(toolchain, "builds");
    const json_t *needs_runtime = NULL;
    FOR_EACH (attempt, builds)
        if (has(attempt, "as_given") && stage_of(attempt) >= stage_of(needs_runtime))
            needs_runtime = attempt;
    if (needs_runtime)
        judge_runtime(diagnosis, toolchain, needs_runtime);
    FOR_EACH (attempt, builds) {
        if (has(attempt, "with_assertions"))
            judge_assertions(diagnosis, attempt);
        note_if_inconclusive(diagnosis, get(attempt, "unfinished_retry"));
        if (stage_of(attempt) != STAGE_DONE &&
            !note_if_inconclusive(diagnosis, get(attempt, "job")))
            judge_failure(diagnosis, attempt, json_array_get(builds, !attempt_index));
    }
}

static void judge_unusable(const struct diagnosis *diagnosis, const json_t *compiler)
{
    if (note_if_inconclusive(diagnosis, get(compiler, "job")))
        return;
    AUTO_FREE char *title =
        format("cannot be built: %s %s", base_name(get_string(compiler, "path")),
               get_flag(compiler, "starts") ? "fails with -fsycl" : "does not start");
    struct finding *finding =
        finding_add(diagnosis, SYCL_TOOLCHAIN_FAILED, ERROR, "identify", title, NULL);
    finding_evidence(finding, "The compiler is %s.", get_string(compiler, "path"));
    evidence_of_job(finding, get(compiler, "job"));
}

void rule_toolchain(const struct diagnosis *diagnosis)
{
    const json_t *toolchain = get(diagnosis->facts, "toolchain");
    if (has(toolchain, "problem"))
        finding_evidence(add_incomplete(diagnosis, "the SYCL compiler was not tested"),
                         "No temporary file could be written: %s.",
                         get_string(toolchain, "problem"));
    judge_compiler_choice(diagnosis);
    if (has(toolchain, "builds"))
        judge_attempts(diagnosis, toolchain);
    else if (has(toolchain, "compiler"))
        judge_unusable(diagnosis, get(toolchain, "compiler"));
    FOR_ALL_MUTABLE (draft, diagnosis->proposal->drafts)
        draft->finding.asked_for = true;
}
