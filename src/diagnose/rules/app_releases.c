/* ggml's libraries of different releases in one process, and failures that no driver can cause. */
#include "base/apis.h"
#include "base/ggml_names.h"
#include "diagnose/app.h"
#include "diagnose/app_findings.h"
#include "diagnose/ollama.h"
#include "diagnose/rules.h"

/* A backend's variants share a finding. */
static json_t *add_mixture(struct diagnosis *diagnosis, const char *path, const char *sign)
{
    const json_t *backends = get(diagnosis->facts, "app.backends");
    const char *backend = get_string(find_by(backends, "path", path), "name");
    json_t *finding = finding_once(diagnosis, GGML_LIBRARIES_MIXED, WARNING,
                                   *backend ? backend : NULL, base_name(path), NULL);
    set_string(finding, "api", "ggml");
    FOR_EACH (concerned, backends)
        if (!*backend || string_is(concerned, "path", path))
            app_finding_concerns(finding, get_string(concerned, "path"));
    if (!finding_mentions(finding, path))
        app_evidence(finding, "%s does not belong with %s. %s", path,
                     get_string(diagnosis->facts, "app.base"), sign);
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

static void judge_symbols(struct diagnosis *diagnosis)
{
    FOR_EACH (problem, get(diagnosis->facts, "app.problems")) {
        if (!lacks_part_of_base(problem))
            continue;
        AUTO_FREE char *sign =
            format("It needs %s, which that lacks.", get_string(problem, "name"));
        FOR_EACH (finding, diagnosis->findings)
            if (finding_is(finding, LIBRARY_SYMBOL_MISSING) && !has(finding, "caused_by") &&
                finding_mentions(finding, get_string(problem, "name")))
                finding_blame(diagnosis, finding,
                              add_mixture(diagnosis, get_string(problem, "needed_by"), sign));
    }
}

void rule_app_releases(struct diagnosis *diagnosis)
{
    FOR_EACH (hazard, get(diagnosis->facts, "app.hazards"))
        if (string_is(hazard, "kind", "release"))
            add_mixture(diagnosis, get_string(hazard, "path"), get_string(hazard, "sign"));
    FOR_EACH (backend, get(diagnosis->facts, "app.backends"))
        if (ollama_refuses_plugin(diagnosis, get_string(backend, "path")))
            add_mixture(diagnosis, get_string(backend, "path"),
                        "It has another version of ggml's backend interface.");
    if (has(diagnosis->facts, "app.base"))
        judge_symbols(diagnosis);
}

/* Where the app's libraries do not even link, the linker's message names the odd one. */
static void explain_load_error(struct diagnosis *diagnosis, json_t *failure)
{
    FOR_EACH (hazard, get(diagnosis->facts, "app.hazards")) {
        const char *path = get_string(hazard, "path");
        if (string_is(hazard, "kind", "release") && finding_mentions(failure, path))
            finding_blame(diagnosis, failure,
                          add_mixture(diagnosis, path, get_string(hazard, "sign")));
    }
}

/* The words for a driver's crash or wrong results would send the user after one. */
void rule_app_host_failures(struct diagnosis *diagnosis)
{
    FOR_EACH (finding, diagnosis->findings) {
        if (finding_is(finding, BACKEND_INIT_FAILED) && !has(finding, "crash"))
            explain_load_error(diagnosis, finding);
        bool died = finding_is(finding, DRIVER_CRASH) || finding_is(finding, DRIVER_HANG);
        const char *backend = get_string(finding, "backend");
        if (!string_is(finding, "api", "ggml") || !contains_word("cpu blas", backend) ||
            !has(finding, "device") || finding_kind_of(finding) < FIRST_SYMPTOM ||
            finding_is(finding, BACKEND_INIT_FAILED))
            continue;
        if (died)
            set_format(finding, "title", "The app's %s backend %s", backend_title(backend),
                       finding_is(finding, DRIVER_HANG) ? "hangs" : "crashes");
        if (!has(finding, "caused_by") && !get_count(finding, "fixes"))
            finding_fix(finding, NULL,
                        "No driver is involved. Install all of the app's libraries again, from one "
                        "build; if it still fails, send this report to its maintainers.");
    }
}
