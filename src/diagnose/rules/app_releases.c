/* ggml's libraries of different releases in one process, and failures that no driver can cause. */
#include "base/ggml_names.h"
#include "diagnose/rules/app_findings.h"
#include "diagnose/rules/rules.h"
#include "diagnose/situation/ollama.h"

/* A backend's variants share a finding. */
static struct finding *add_mixture(const struct diagnosis *diagnosis, const char *path,
                                   const char *sign)
{
    const struct backend *backend = backend_at(&diagnosis->app, path);
    struct finding *finding = finding_once(diagnosis, GGML_LIBRARIES_MIXED, WARNING,
                                           backend ? backend->name : NULL, base_name(path), NULL);
    finding->api = API_GGML;
    FOR_ALL (concerned, diagnosis->app.backends)
        if (!backend || same(concerned->path, path))
            app_finding_concerns(finding, concerned->path);
    if (is_new_subject(finding, path))
        app_evidence(finding, "%s does not belong with %s. %s", path, diagnosis->app.base, sign);
    return finding;
}

/* Between ggml's own libraries, nothing but another release takes a symbol away. */
static bool lacks_part_of_base(const json_t *problem)
{
    const char *name = get_string(problem, "name");
    bool is_of_base = has(problem, "library")
                          ? ggml_is_base_name(get_string(problem, "library"))
                          : starts_with(name, "ggml_") || starts_with(name, "gguf_") ||
                                contains(name, "quantize_");
    AUTO_FREE char *backend = ggml_backend_name_of(get_string(problem, "needed_by"));
    return string_is(problem, "kind", "symbol") && is_of_base && backend;
}

static void judge_symbol(const struct diagnosis *diagnosis, const json_t *problem)
{
    const char *symbol = get_string(problem, "name");
    AUTO_FREE char *sign = format("It needs %s, which that lacks.", symbol);
    FOR_ALL (finding, diagnosis->findings)
        if (finding->kind == LIBRARY_SYMBOL_MISSING && !finding->cause &&
            strings_contain(&finding->subjects, symbol))
            finding_blame(diagnosis, finding,
                          add_mixture(diagnosis, get_string(problem, "needed_by"), sign));
}

void rule_app_releases(const struct diagnosis *diagnosis)
{
    FOR_EACH (hazard, diagnosis->app.hazards)
        if (string_is(hazard, "kind", "release"))
            add_mixture(diagnosis, get_string(hazard, "path"), get_string(hazard, "sign"));
    FOR_ALL (backend, diagnosis->app.backends)
        if (ollama_refuses_plugin(diagnosis, backend->path))
            add_mixture(diagnosis, backend->path,
                        "It has another version of ggml's backend interface.");
    FOR_EACH (problem, diagnosis->app.problems)
        if (*diagnosis->app.base && lacks_part_of_base(problem))
            judge_symbol(diagnosis, problem);
}

/* Where the app's libraries do not even link, the linker's message names the odd one. */
void rule_app_load_errors(const struct diagnosis *diagnosis)
{
    FOR_ALL (mixture, diagnosis->findings) {
        if (mixture->kind != GGML_LIBRARIES_MIXED)
            continue;
        FOR_ALL (failure, diagnosis->findings)
            FOR_EACH_STRING (path, mixture->subjects)
                if (failure->kind == BACKEND_INIT_FAILED && !failure->crash &&
                    finding_says(failure, path))
                    finding_blame(diagnosis, failure, mixture);
    }
}

/* The words for a driver's crash or wrong results would send the user after one. */
void rule_app_host_failures(const struct diagnosis *diagnosis)
{
    FOR_ALL (finding, diagnosis->findings) {
        if (!finding->device || !finding->device->is_apps ||
            !contains_word("cpu blas", finding->backend) || !finding_is_symptom(finding) ||
            finding->kind == BACKEND_INIT_FAILED)
            continue;
        struct finding *amendment = finding_amend(diagnosis, finding);
        if (finding->kind == DRIVER_CRASH || finding->kind == DRIVER_HANG)
            amendment->title =
                finding_text(amendment, "The app's %s backend %s", backend_title(finding->backend),
                             finding->kind == DRIVER_HANG ? "hangs" : "crashes");
        if (!finding->cause && !finding->fixes.count)
            finding_fix(amendment, NULL,
                        "No driver is involved. Install all of the app's libraries again, from one "
                        "build; if it still fails, send this report to its maintainers.");
    }
}
