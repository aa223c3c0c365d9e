/* An app's backends that die at start-up, or that ggml does without. The `subjects` of such a
 * finding are the plugins that the dynamic linker failed on. */
#include "diagnose/advice/evidence.h"
#include "diagnose/rules/failures.h"
#include "diagnose/rules/rules.h"
#include "diagnose/situation/app.h"

#define SHOWN_FILES 3

static struct finding *add_for_backend(const struct diagnosis *diagnosis, enum finding_kind kind,
                                       enum severity severity, const char *backend,
                                       const char *library, const char *verb)
{
    AUTO_FREE char *subject =
        *backend ? format("%s backend", backend_title(backend)) : must_copy("ggml");
    struct finding *finding =
        finding_add(diagnosis, kind, severity, *backend ? backend : NULL, subject, verb, NULL);
    finding->api = API_GGML;
    finding->backend = backend;
    finding->library = library;
    finding->standing = verb;
    return finding;
}

struct finding *add_backend_death(const struct diagnosis *diagnosis, const char *backend,
                                  const char *library, struct run run)
{
    const char *kind = get_string(run.crash, "kind");
    bool aborted = string_is(run.crash, "signal", "SIGABRT");
    const char *verb = same(kind, "exception") ? "throws at start-up"
                       : same(kind, "exit")    ? "exits at start-up"
                       : same(kind, "hang")    ? "hangs at start-up"
                       : aborted               ? "aborts at start-up"
                                               : "crashes at start-up";
    struct finding *finding =
        add_for_backend(diagnosis, BACKEND_INIT_FAILED, ERROR, backend, library, verb);
    evidence_of_death(finding, run);
    /* ggml prints why it gives up just before it does. */
    AUTO_STRINGS struct strings lines = strings_split(finding->output, "\n");
    if ((aborted || same(kind, "exit")) && lines.count && !has(run.crash, "message"))
        set_string(finding->crash, "message", lines.items[lines.count - 1]);
    return finding;
}

static const json_t *registration_of(struct run run, const json_t *driver)
{
    FOR_EACH (registered, get(run.result, "registered"))
        if (string_is(registered, "backend", get_string(driver, "backend")) ||
            array_has_string(get(driver, "files"), get_string(registered, "library")))
            return registered;
    return NULL;
}

static void describe_files(struct finding *finding, struct run alone)
{
    FOR_EACH (file, get(alone.result, "files")) {
        const char *name = base_name(get_string(file, "path"));
        if (file_index == SHOWN_FILES)
            break;
        strings_add(&finding->said, get_string(file, "error"));
        if (has(file, "error"))
            finding_evidence(finding, "%s cannot be loaded: %s", name, get_string(file, "error"));
        else if (has(file, "score"))
            finding_evidence(finding, "%s says that it does not suit this machine.", name);
        else
            finding_evidence(finding, "%s is named as a variant, but has no score.", name);
    }
}

static bool is_unloadable(struct run alone)
{
    FOR_EACH (file, get(alone.result, "files"))
        if (has(file, "error"))
            return !has(alone.result, "registered") && !has(alone.result, "declined");
    return has(alone.result, "load_error");
}

static void describe_skip(struct finding *finding, struct run registry, struct run alone)
{
    const json_t *own = json_array_get(get(alone.result, "registered"), 0);
    const json_t *other = json_array_get(get(registry.result, "registered"), 0);
    if (has(alone.result, "load_error"))
        evidence_of_words(finding, get_string(alone.result, "load_error"));
    else if (has(alone.result, "declined"))
        finding_evidence(finding, "%s loads, but %s.", base_name(finding->library),
                         get_string(alone.result, "declined"));
    else if (own && other && get_integer(own, "api_version") != get_integer(other, "api_version"))
        finding_evidence(finding,
                         "It is from another release: it has version %lld of ggml's backend "
                         "interface, and the app has version %lld.",
                         get_integer(own, "api_version"), get_integer(other, "api_version"));
    else if (own && !get_integer(own, "device_count"))
        finding_evidence(finding, "It starts, and finds no device.");
    else if (own)
        finding_evidence(finding, "Alone it lists a device, but not in ggml's registry.");
    else if (alone.died)
        evidence_of_death(finding, alone);
    else
        describe_files(finding, alone);
    evidence_of_output(finding, alone);
}

static bool has_device_of(const struct diagnosis *diagnosis, const char *backend)
{
    FOR_ALL (device, diagnosis->devices)
        if (device->is_apps && device->as_given && same(device->backend, backend))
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

/* Returns whether the backend died. */
static bool judge_backend(const struct diagnosis *diagnosis, const json_t *driver)
{
    const char *backend = get_string(driver, "backend");
    const char *library = get_string(driver, "library");
    struct run alone = run_of(get(driver, "listing")), registry = diagnosis->ggml.listing;
    bool is_apart = get_flag(diagnosis->ggml.json, "apart");
    bool registry_answered = !is_apart && registry.finished;
    const json_t *taken = registration_of(registry_answered ? registry : alone, driver);
    if (alone.died && !registry_answered) {
        library = array_has_string(get(driver, "files"), alone.subject) ? alone.subject : library;
        struct finding *finding = add_backend_death(diagnosis, backend, library, alone);
        if (same(alone.step, "load"))
            strings_add(&finding->subjects, library);
        /* ollama starts each backend in a process of its own, and passes over one that dies. The
         * CPU's is in every such process. */
        if (is_apart && get_flag(driver, "plugin") && !same(backend, "cpu"))
            finding->severity = WARNING;
        return true;
    }
    bool was_reached = registry_answered ? !alone.cut_short : alone.finished;
    if (!was_reached || get_integer(taken, "device_count") || same(backend, "rpc") ||
        (!registry_answered && !get_flag(driver, "plugin") && has(alone.result, "declined")))
        return false;
    struct finding *finding =
        add_for_backend(diagnosis, BACKEND_SKIPPED, severity_of_skip(diagnosis, backend), backend,
                        library, taken ? "has no device" : "is skipped");
    describe_skip(finding, registry, alone);
    finding->unloadable = is_unloadable(alone);
    if (finding->unloadable)
        finding->subjects = strings_of(get(driver, "files"));
    return false;
}

static bool lacks_cpu(const struct diagnosis *diagnosis)
{
    if (current_folder_has_backend(diagnosis, "cpu"))
        return false;
    if (!get_flag(diagnosis->ggml.json, "apart"))
        return !has_device_of(diagnosis, "cpu");
    return diagnosis->app.ollama_server && !find_by(diagnosis->ggml.drivers, "backend", "cpu");
}

void rule_backends(const struct diagnosis *diagnosis)
{
    struct run registry = diagnosis->ggml.listing;
    const char *error = get_string(registry.result, "load_error");
    bool was_started = app_was_started(diagnosis), any_died = false;
    if (!registry.json || ((*error || !was_started) && app_is_stopped(diagnosis)))
        return;
    if (*error) {
        struct finding *finding =
            add_for_backend(diagnosis, BACKEND_INIT_FAILED, ERROR, "", "", "cannot be loaded");
        evidence_of_words(finding, error);
        finding->stops_app = true;
        return;
    }
    FOR_EACH (driver, was_started ? diagnosis->ggml.drivers : NULL)
        any_died |= judge_backend(diagnosis, driver);
    FOR_ALL (device, diagnosis->devices)
        any_died |= device->is_apps && device->status == DEVICE_FAILED &&
                    died_at_start(worst_check(device));
    if (registry.died && !any_died) {
        struct finding *finding = add_backend_death(diagnosis, "", "", registry);
        if (json_array_size(diagnosis->ggml.drivers) > 1)
            finding_evidence(finding, "Each of its backends starts when it is alone.");
    } else if (registry.finished && was_started && lacks_cpu(diagnosis) &&
               !app_is_stopped(diagnosis) && !own_draft(diagnosis, BACKEND_SKIPPED, "cpu")) {
        finding_evidence(
            add_for_backend(diagnosis, BACKEND_SKIPPED, ERROR, "cpu", "", "is not there"),
            "No %s is where ggml looks, and every model needs it.",
            diagnosis->is_windows ? "ggml-cpu DLL" : "libggml-cpu");
    }
}
