#include "diagnose/rules/app_findings.h"

#define MOST_EVIDENCE 6

static bool leads_through(const json_t *problem, const struct backend *backend)
{
    const char *path = backend->path;
    return array_has_string(get(problem, "chain"), path) || string_is(problem, "path", path) ||
           array_has_string(backend->libraries, get_string(problem, "path")) ||
           array_has_string(backend->libraries, get_string(problem, "needed_by"));
}

void app_finding_concerns(struct finding *finding, const char *backend_path)
{
    finding->link = "app";
    finding->api = API_GGML;
    strings_add_unique(&finding->backends, backend_path);
}

/* A hazard that leads through no backend is one for them all. */
static void add_backends(const struct diagnosis *diagnosis, struct finding *finding,
                         const json_t *problem)
{

    AUTO_STRINGS struct strings paths = {0};
    if (has(problem, "backend"))
        strings_add(&paths, get_string(problem, "backend"));
    for (int all = 0; all <= 1 && !paths.count; all++)
        FOR_ALL (backend, diagnosis->app.backends)
            if (all || leads_through(problem, backend))
                strings_add(&paths, backend->path);
    FOR_EACH_STRING (path, paths)
        app_finding_concerns(finding, path);
}

struct finding *app_finding(const struct diagnosis *diagnosis, enum finding_kind kind,
                            struct app_fault fault, const char *group, const char *first,
                            const char *second)
{
    static const char *const scopes[] = {[INFO] = "plugin", [WARNING] = "later", [ERROR] = "app"};
    enum severity severity = has(fault.problem, "backend") ? INFO : ERROR;
    if (fault.is_hazard)
        severity = WARNING;
    AUTO_FREE char *scope =
        format("%s%s%s", scopes[severity], group ? ":" : "", group ? group : "");
    struct finding *finding = finding_once(diagnosis, kind, severity, scope, first, second);
    finding->link = "app";
    finding->api = API_GGML;
    if (severity == ERROR)
        finding->stops_app = true;
    else
        add_backends(diagnosis, finding, fault.problem);
    if (severity == INFO)
        finding->stops_plugins = true;
    if (severity == INFO && diagnosis->app.other_system)
        finding->severity = ERROR;
    return finding;
}

void app_evidence(struct finding *finding, const char *pattern, ...)
{
    AUTO_TEXT struct text line = {0};
    va_list arguments;
    va_start(arguments, pattern);
    text_addv(&line, pattern, arguments);
    va_end(arguments);
    bool is_new = !strings_contain(&finding->evidence, text_view(&line));
    if (finding->evidence.count < MOST_EVIDENCE)
        finding_evidence(finding, "%s", text_view(&line));
    else if (is_new)
        finding_evidence(finding, "The JSON report has the rest.");
}

char *app_chain(const json_t *problem)
{
    struct text chain = {0};
    FOR_EACH (path, get(problem, "chain"))
        text_add_item(&chain, " > ", "%s", base_name(string_of(path)));
    if (!chain.length)
        text_add(&chain, "The app");
    return text_take(&chain);
}

const struct finding *app_finding_of_kind(const struct diagnosis *diagnosis, enum finding_kind kind)
{
    FOR_ALL (finding, diagnosis->findings)
        if (finding->kind == kind && same(finding->link, "app"))
            return finding;
    FOR_ALL (draft, diagnosis->proposal->drafts)
        if (draft->finding.kind == kind && same(draft->finding.link, "app"))
            return &draft->finding;
    return NULL;
}

bool is_new_subject(struct finding *finding, const char *subject)
{
    size_t count = finding->subjects.count;
    strings_add_unique(&finding->subjects, subject);
    return finding->subjects.count > count;
}

bool starts_with_any(const char *name, const char *prefixes)
{
    AUTO_STRINGS struct strings list = strings_split(prefixes, " ");
    FOR_EACH_STRING (prefix, list)
        if (starts_with(name, prefix))
            return true;
    return false;
}
