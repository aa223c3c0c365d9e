/* An app's backends that die at start-up, or that ggml does without. */
#include <string.h>

#include "base/apis.h"
#include "diagnose/app.h"
#include "diagnose/evidence.h"
#include "diagnose/rules.h"
#include "diagnose/windows_fixes.h"
#include "report/outcome.h"

#define SHOWN_FILES 3

static json_t *add_for_backend(struct diagnosis *diagnosis, enum finding_kind kind,
                               enum severity severity, const char *backend, const char *library,
                               const char *verb)
{
    AUTO_FREE char *subject =
        *backend ? format("%s backend", backend_title(backend)) : must_copy("ggml");
    json_t *finding =
        finding_add(diagnosis, kind, severity, *backend ? backend : NULL, subject, verb, NULL);
    set_string(finding, "api", "ggml");
    set_string(finding, "backend", backend);
    set_string(finding, "library", library);
    set_string(finding, "standing", verb);
    return finding;
}

/* ggml prints why it gives up just before it does. */
static void add_last_words(json_t *finding)
{
    json_t *crash = get(finding, "crash");
    AUTO_STRINGS struct strings lines = strings_split(get_string(finding, "output"), "\n");
    bool gave_up = string_is(crash, "kind", "exit") || string_is(crash, "signal", "SIGABRT");
    if (gave_up && lines.count && !has(crash, "message")) {
        crash = set(finding, "crash", json_copy(crash));
        set_string(crash, "message", lines.items[lines.count - 1]);
    }
}

json_t *add_backend_death(struct diagnosis *diagnosis, const char *backend, const char *library,
                          const json_t *run)
{
    const char *kind = get_string(run, "crash.kind");
    const char *verb = same(kind, "exception")                     ? "throws at start-up"
                       : same(kind, "exit")                        ? "exits at start-up"
                       : same(kind, "hang")                        ? "hangs at start-up"
                       : string_is(run, "crash.signal", "SIGABRT") ? "aborts at start-up"
                                                                   : "crashes at start-up";
    json_t *finding =
        add_for_backend(diagnosis, BACKEND_INIT_FAILED, ERROR, backend, library, verb);
    evidence_of_death(finding, run);
    add_last_words(finding);
    return finding;
}

static json_t *registration_of(const json_t *run, const json_t *driver)
{
    FOR_EACH (registered, get(run, "result.registered"))
        if (string_is(registered, "backend", get_string(driver, "backend")) ||
            array_has_string(get(driver, "files"), get_string(registered, "library")))
            return registered;
    return NULL;
}

static void describe_files(json_t *finding, const json_t *alone)
{
    FOR_EACH (file, get(alone, "result.files")) {
        const char *name = base_name(get_string(file, "path"));
        if (file_index == SHOWN_FILES)
            break;
        if (has(file, "error"))
            finding_evidence(finding, "%s cannot be loaded: %s", name, get_string(file, "error"));
        else if (has(file, "score"))
            finding_evidence(finding, "%s says that it does not suit this machine.", name);
        else
            finding_evidence(finding, "%s is named as a variant, but has no score.", name);
    }
}

static bool is_unloadable(const json_t *alone)
{
    FOR_EACH (file, get(alone, "result.files"))
        if (has(file, "error"))
            return !has(alone, "result.registered") && !has(alone, "result.declined");
    return has(alone, "result.load_error");
}

static void describe_skip(json_t *finding, const json_t *registry, const json_t *driver)
{
    const json_t *alone = get(driver, "listing");
    const json_t *own = json_array_get(get(alone, "result.registered"), 0);
    const json_t *other = json_array_get(get(registry, "result.registered"), 0);
    if (has(alone, "result.load_error"))
        finding_evidence(finding, "%s", get_string(alone, "result.load_error"));
    else if (has(alone, "result.declined"))
        finding_evidence(finding, "%s loads, but %s.", base_name(get_string(driver, "library")),
                         get_string(alone, "result.declined"));
    else if (own && other && get_integer(own, "api_version") != get_integer(other, "api_version"))
        finding_evidence(finding,
                         "It is from another release: it has version %lld of ggml's backend "
                         "interface, and the app has version %lld.",
                         get_integer(own, "api_version"), get_integer(other, "api_version"));
    else if (own && !get_integer(own, "device_count"))
        finding_evidence(finding, "It starts, and finds no device.");
    else if (own)
        finding_evidence(finding, "Alone it lists a device, but not in ggml's registry.");
    else if (run_died(alone))
        evidence_of_death(finding, alone);
    else
        describe_files(finding, alone);
    evidence_of_output(finding, alone);
}

static bool has_device_of(const struct diagnosis *diagnosis, const char *backend)
{
    FOR_EACH (device, diagnosis->devices)
        if (string_is(device, "backend", backend) && string_is(device, "api", "ggml") &&
            get_flag(device, "as_given"))
            return true;
    return false;
}

/* A GPU's backend starts as a note, and becomes as severe as the loss of its card. */
static enum severity severity_of_skip(const struct diagnosis *diagnosis, const char *backend)
{
    if (has_device_of(diagnosis, backend))
        return INFO;
    if (same(backend, "cpu"))
        return app_has_built_in_cpu(diagnosis) || current_folder_has_backend(diagnosis, "cpu")
                   ? WARNING
                   : ERROR;
    return same(backend, "blas") ? WARNING : INFO;
}

static void judge_backend(struct diagnosis *diagnosis, const json_t *ggml, const json_t *driver)
{
    const char *backend = get_string(driver, "backend");
    const json_t *alone = get(driver, "listing");
    const json_t *registry = get(ggml, "listing");
    bool registry_answered = !get_flag(ggml, "apart") && run_finished(registry);
    const json_t *taken = registration_of(registry_answered ? registry : alone, driver);
    if (run_died(alone) && !registry_answered) {
        const char *last = get_string(alone, "last.subject");
        bool is_own_file = array_has_string(get(driver, "files"), last);
        const char *library = is_own_file ? last : get_string(driver, "library");
        json_t *finding = add_backend_death(diagnosis, backend, library, alone);
        /* The dynamic linker itself dies of a file that is cut short. */
        if (string_is(alone, "last.step", "load"))
            finding_blame(diagnosis, finding, library_fault_that_stops(diagnosis, library));
        /* ollama starts each backend in a process of its own, and passes over one that dies. The
         * CPU's is in every such process. */
        if (get_flag(ggml, "apart") && get_flag(driver, "plugin") && !same(backend, "cpu"))
            finding_set_severity(finding, WARNING);
        return;
    }
    bool was_reached = registry_answered ? !run_was_cut_short(alone) : run_finished(alone);
    if (!was_reached || get_integer(taken, "device_count") || same(backend, "rpc") ||
        (!registry_answered && !get_flag(driver, "plugin") && has(alone, "result.declined")))
        return;
    json_t *finding =
        add_for_backend(diagnosis, BACKEND_SKIPPED, severity_of_skip(diagnosis, backend), backend,
                        get_string(driver, "library"), taken ? "has no device" : "is skipped");
    describe_skip(finding, registry, driver);
    if (is_unloadable(alone)) {
        set_flag(finding, "unloadable", true);
        FOR_EACH (file, get(driver, "files"))
            finding_blame(diagnosis, finding, library_fault_that_stops(diagnosis, string_of(file)));
    }
}

static bool lacks_cpu(const struct diagnosis *diagnosis, const json_t *ggml)
{
    if (current_folder_has_backend(diagnosis, "cpu"))
        return false;
    if (!get_flag(ggml, "apart"))
        return !has_device_of(diagnosis, "cpu");
    return get_flag(diagnosis->facts, "app.ollama_server") &&
           !find_by(get(ggml, "drivers"), "backend", "cpu");
}

static void judge_registry(struct diagnosis *diagnosis, const json_t *ggml)
{
    const json_t *registry = get(ggml, "listing");
    if (run_died(registry) && !finding_of_kind(diagnosis, BACKEND_INIT_FAILED)) {
        json_t *finding = add_backend_death(diagnosis, "", NULL, registry);
        if (get_count(ggml, "drivers") > 1)
            finding_evidence(finding, "Each of its backends starts when it is alone.");
    } else if (run_finished(registry) && app_was_started(diagnosis) && lacks_cpu(diagnosis, ggml) &&
               !app_is_stopped(diagnosis) &&
               !finding_with_scope(diagnosis, BACKEND_SKIPPED, "cpu")) {
        finding_evidence(
            add_for_backend(diagnosis, BACKEND_SKIPPED, ERROR, "cpu", NULL, "is not there"),
            "No %s is where ggml looks, and every model needs it.",
            diagnosis_is_of_windows(diagnosis) ? "ggml-cpu DLL" : "libggml-cpu");
    }
}

void rule_backends(struct diagnosis *diagnosis)
{
    const json_t *ggml = diagnosis_api(diagnosis, "ggml");
    const char *error = get_string(ggml, "listing.result.load_error");
    if (!has(ggml, "listing") ||
        ((*error || !app_was_started(diagnosis)) && app_is_stopped(diagnosis)))
        return;
    if (*error) {
        json_t *finding =
            add_for_backend(diagnosis, BACKEND_INIT_FAILED, ERROR, "", NULL, "cannot be loaded");
        finding_evidence(finding, "%s", error);
        set_flag(finding, "stops_app", true);
        return;
    }
    FOR_EACH (driver, app_was_started(diagnosis) ? get(ggml, "drivers") : NULL)
        judge_backend(diagnosis, ggml, driver);
    judge_registry(diagnosis, ggml);
}
