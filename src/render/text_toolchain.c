#include "render/text_parts.h"
#include "report/toolchain_stage.h"

static void add_build(struct page *page, const json_t *report)
{
    const json_t *cmake = get(report, "facts.cmake");
    AUTO_TEXT struct text line = {0};
    AUTO_FREE char *options = array_join(get(cmake, "options"), ", ");
    text_add(&line, "CMake");
    if (has(cmake, "configuration"))
        text_addf(&line, " %s", get_string(cmake, "configuration"));
    if (has(cmake, "generator"))
        text_addf(&line, ", %s", get_string(cmake, "generator"));
    const json_t *compiler = get(cmake, has(cmake, "cxx") ? "cxx" : "c");
    if (compiler)
        text_addf(&line, ", %s", base_name(get_string(compiler, "path")));
    if (has(compiler, "version"))
        text_addf(&line, " %s", get_string(compiler, "version"));
    if (has(cmake, "unbuilt"))
        text_add(&line, "; not built yet");
    else if (cmake_wants_sycl(cmake) && !get_flag(cmake, "has_sycl_backend"))
        text_add(&line, "; the SYCL backend is not built");
    if (has(cmake, "damage"))
        text_addf(&line, "; the cache is not judged, as %s", get_string(cmake, "damage"));
    if (page->style->verbose && *options)
        text_addf(&line, "; on: %s", options);
    enum tone tone = tone_of_link(report, "toolchain");
    overview_begin_line(page, tone == TONE_GOOD && has(cmake, "damage") ? TONE_NOTE : tone,
                        "Build");
    page_paragraph(page, OVERVIEW_COLUMN, "%s", text_view(&line));
}

static const char *describe_attempt(const json_t *attempt)
{
    static const char *const outcomes[] = {
        [STAGE_COMPILE] = "does not compile",
        [STAGE_LINK] = "does not link",
        [STAGE_START] = "builds, does not start",
        [STAGE_DEVICE] = "builds, gets no device",
        [STAGE_COMPUTE] = "builds, fails to run",
        [STAGE_RESULTS] = "computes wrongly",
        [STAGE_DONE] = "works",
    };
    if (has(attempt, "with_assertions"))
        attempt = get(attempt, "with_assertions");
    else if (has(attempt, "as_given"))
        attempt = get(attempt, "as_given");
    return string_is(attempt, "job.outcome", "unfinished") ? "was not finished"
                                                           : outcomes[stage_of(attempt)];
}

static void add_compiler(struct page *page, const json_t *report)
{
    const json_t *toolchain = get(report, "facts.toolchain");
    const json_t *compiler = get(toolchain, "compiler");
    AUTO_TEXT struct text outcomes = {0};
    bool all_work = has(toolchain, "builds");
    FOR_EACH (attempt, get(toolchain, "builds")) {
        text_add_item(&outcomes, page_separator(page), "%s %s",
                      get_string(attempt, "configuration"), describe_attempt(attempt));
        all_work &= same(describe_attempt(attempt), "works");
    }
    enum tone tone = tone_of_link(report, "toolchain");
    if (all_work && !string_is(compiler, "origin", "installed"))
        tone = TONE_GOOD;
    else if (tone == TONE_GOOD)
        tone = TONE_WARNING;
    overview_begin_line(page, tone, "Compiler");
    if (!compiler)
        page_paragraph(page, OVERVIEW_COLUMN, "%s",
                       has(toolchain, "problem") ? "not tested" : "none for SYCL");
    else
        page_paragraph(page, OVERVIEW_COLUMN, "%s: %s",
                       get_string(compiler, has(compiler, "version") ? "version" : "path"),
                       outcomes.length ? text_view(&outcomes) : "not tested");
}

void text_toolchain(struct page *page, const json_t *report)
{
    if (has(report, "facts.cmake"))
        add_build(page, report);
    if (has(report, "facts.toolchain"))
        add_compiler(page, report);
}
