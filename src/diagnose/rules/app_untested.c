/* An app whose own kernels did not run, and the command that would show whether it works. */
#include "base/shell.h"
#include "diagnose/rules/app_findings.h"
#include "diagnose/rules/rules.h"
#include "diagnose/situation/app.h"

static bool ran_under_doctor(const struct diagnosis *diagnosis)
{
    return has(diagnosis->facts, "program");
}

static void advise_running(const struct diagnosis *diagnosis, struct finding *finding)
{
    const struct app *app = &diagnosis->app;
    AUTO_FREE char *program =
        shell_quote(*app->ollama_program ? app->ollama_program : app->program);
    AUTO_FREE char *command = format("doctor run -- %s", program);
    if (*app->program && !ran_under_doctor(diagnosis))
        finding_fix(finding, command, "Run it under doctor, with its usual arguments:");
}

static struct finding *note_not_started(const struct diagnosis *diagnosis, const struct api *ggml)
{
    struct finding *finding = finding_add(diagnosis, APP_NOT_STARTED, INFO, NULL, NULL);
    AUTO_FREE char *missing = array_join(get(ggml->listing.result, "loader.missing_symbols"), ", ");
    if (*missing)
        finding_evidence(
            finding,
            "Its ggml is from before December 2024, or hides its functions: it lacks %.100s.",
            missing);
    else if (string_is(ggml->json, "not_started", "sanitized"))
        finding_evidence(finding,
                         "It is built with a sanitizer, which only its own program can load.");
    else
        finding_evidence(
            finding, "ggml is built into it, so only the program itself can start its backends.");
    advise_running(diagnosis, finding);
    return finding;
}

static void describe_lack_of_ggml(const struct diagnosis *diagnosis, struct finding *finding)
{
    finding_evidence(finding, "%s has no ggml in it, and links none.", diagnosis->app.host);
    advise_running(diagnosis, finding);
    finding_fix(finding, NULL,
                "If it opens ggml later, as Python does, give --app the folder of that package or "
                "library.");
}

static void describe_selection(const struct diagnosis *diagnosis, struct finding *finding)
{
    AUTO_FREE char *app = shell_quote(diagnosis->request.app);
    AUTO_FREE char *command = format("doctor --app %s", app);
    finding_evidence(finding, "--device selects none of the app's own devices.");
    finding_fix(finding, command, "Check it without --device:");
}

static bool any_was_checked(const struct diagnosis *diagnosis)
{
    FOR_ALL (device, diagnosis->devices)
        if (device->is_apps && (device->checks || device->empty_check))
            return true;
    return false;
}

static void note_current_folder(const struct diagnosis *diagnosis)
{
    const json_t *plugins = diagnosis->app.in_current_folder;
    if (!plugins || ran_under_doctor(diagnosis))
        return;
    struct finding *finding = finding_add(diagnosis, APP_NOT_TESTED, INFO, "current-folder", NULL);
    finding->title = finding_text(finding, "The app would load %s from the current folder",
                                  base_name(get_string(json_array_get(plugins, 0), "path")));
    finding->unsettled = true;
    FOR_EACH (plugin, plugins) {
        strings_add(&finding->plugins, get_string(plugin, "path"));
        app_evidence(finding, "ggml would find %s.", get_string(plugin, "path"));
    }
    finding_evidence(finding, "doctor runs no code from a folder that is not the app's.");
    finding_fix(
        finding, NULL,
        "If it does not belong to the app, start both doctor and the app in another folder. "
        "If it does, put it beside %s, where doctor tests it.",
        diagnosis->app.host);
    advise_running(diagnosis, finding);
}

void rule_app_untested(const struct diagnosis *diagnosis)
{
    const struct api *ggml = diagnosis_api(diagnosis, API_GGML);
    bool has_ggml = diagnosis->app.has_ggml;
    bool was_started = app_was_started(diagnosis);
    note_current_folder(diagnosis);
    const struct finding *cause = NULL;
    if (has_ggml && ggml->listing.json && !was_started && !app_is_stopped(diagnosis) &&
        !has(ggml->listing.result, "load_error"))
        cause = note_not_started(diagnosis, ggml);
    /* Backends that were started and gave no device have findings of their own. */
    if (!*diagnosis->request.app || !diagnosis->request.runs_kernels ||
        ran_under_doctor(diagnosis) || any_was_checked(diagnosis) ||
        (was_started && !diagnosis->request.selects_devices))
        return;
    struct finding *finding = finding_add(diagnosis, APP_NOT_TESTED, INFO, NULL, NULL);
    finding_blame(diagnosis, finding, cause);
    if (!has_ggml)
        describe_lack_of_ggml(diagnosis, finding);
    else if (!cause && diagnosis->request.selects_devices)
        describe_selection(diagnosis, finding);
    else if (!cause)
        advise_running(diagnosis, finding);
}
