/* The app: its line in the overview, and its backends in the list of devices. */
#include "base/apis.h"
#include "render/text_parts.h"

static const char *state_of(const json_t *report, const char *backend)
{
    const char *state = NULL;
    FOR_EACH (device, get(report, "devices")) {
        if (!string_is(device, "api", API_GGML) || !string_is(device, "backend", backend))
            continue;
        if (string_is(device, "status", "failed"))
            return "fails";
        if (string_is(device, "status", "ok"))
            state = get_flag(device, "as_given") ? "works" : "works alone";
        else if (!state)
            state = string_is(device, "status", "busy") ? "is busy" : "starts";
    }
    FOR_EACH (finding, state ? NULL : get(report, "findings"))
        if (string_is(finding, "backend", backend) && has(finding, "standing"))
            return get_string(finding, "standing");
    return state ? state : "";
}

static void add_backends(struct text *line, const json_t *report)
{
    AUTO_STRINGS struct strings names = {0};
    FOR_EACH (backend, get(report, "facts.app.backends"))
        strings_add_unique(&names, get_string(backend, "name"));
    FOR_EACH_STRING (name, names) {
        const char *state = state_of(report, name);
        text_addf(line, "%s%s%s%s", name == names.items[0] ? ": " : ", ", backend_title(name),
                  *state ? " " : "", state);
    }
}

void describe_app(struct text *line, const json_t *report)
{
    const json_t *app = get(report, "facts.app");
    const char *version = get_string(report, "facts.apis.ggml.listing.result.version");
    const char *host = base_name(get_string(app, "host"));
    if (has(app, "ollama_program"))
        text_addf(line, "%s (%s), ", base_name(get_string(app, "ollama_program")), host);
    else
        text_addf(line, "%s, ", host);
    if (get_flag(app, "without_ggml"))
        text_add(line, "without ggml");
    else if (string_is(app, "linkage", "static"))
        text_add(line, "ggml built in");
    else
        text_addf(line, "ggml%s%s", *version ? " " : "", version);
    add_backends(line, report);
}

static void add_needs(struct page *page, const json_t *app)
{
    static const char *const origins[][2] = {{"redistributable", "the Visual C++ Redistributable"},
                                             {"driver", "a graphics driver"}};
    json_t *needs = get(app, "needs");
    page_paragraph(page, OVERVIEW_COLUMN, "for Windows, so only its files were checked");
    for (size_t i = 0; i < COUNT_OF(origins); i++) {
        AUTO_TEXT struct text names = {0};
        for (void *at = json_object_iter(needs); at; at = json_object_iter_next(needs, at))
            if (same(string_of(json_object_iter_value(at)), origins[i][0]))
                text_add_item(&names, ", ", "%s", json_object_iter_key(at));
        if (names.length)
            page_paragraph(page, OVERVIEW_COLUMN, "needs from %s: %s", origins[i][1],
                           text_view(&names));
    }
}

static void add_shadows(struct page *page, const json_t *app)
{
    json_t *shadows = get(app, "shadows");
    for (void *at = json_object_iter(shadows); at; at = json_object_iter_next(shadows, at)) {
        AUTO_FREE char *others = array_join(json_object_iter_value(at), ", ");
        page_add(page, "  ");
        page_mark(page, TONE_NOTE);
        page_paragraph(page, 4, "%s wins over %s", json_object_iter_key(at), others);
    }
}

void text_app(struct page *page, const json_t *report)
{
    if (!has(report, "facts.app"))
        return;
    AUTO_TEXT struct text line = {0};
    describe_app(&line, report);
    enum tone tone = tone_of_link(report, "app");
    if (tone == TONE_GOOD && find_by(get(report, "findings"), "id", "app-not-tested"))
        tone = TONE_NOTE;
    FOR_EACH (device, get(report, "devices"))
        if (string_is(device, "api", API_GGML) && string_is(device, "status", "failed"))
            tone = string_is(report, "verdict", "not-ready") ? TONE_ERROR : TONE_WARNING;
    overview_begin_line(page, tone, "App");
    page_paragraph(page, OVERVIEW_COLUMN, "%s", text_view(&line));
    if (get_flag(report, "facts.app.other_system"))
        add_needs(page, get(report, "facts.app"));
}

void text_app_files(struct page *page, const json_t *report)
{
    const json_t *app = get(report, "facts.app");
    page_add_toned(page, TONE_STRONG, "ggml");
    page_add(page, ": %s%s%s", get_string(app, "linkage"), page_separator(page),
             get_string(app, "host"));
    page_end_line(page);
    FOR_EACH (backend, get(app, "backends")) {
        page_add(page, "  ");
        page_mark(page, TONE_NOTE);
        page_paragraph(page, 4, "%s: %s", backend_title(get_string(backend, "name")),
                       get_string(backend, "path"));
    }
    add_shadows(page, app);
}
