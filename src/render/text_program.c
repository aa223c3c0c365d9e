#include "render/text_parts.h"

static void add_libraries(struct page *page, const json_t *ending)
{
    if (!get_count(ending, "libraries"))
        return;
    page_paragraph(page, OVERVIEW_COLUMN,
                   "%s (process %lld) had loaded:", get_string(ending, "path"),
                   get_integer(ending, "pid"));
    FOR_EACH (library, get(ending, "libraries"))
        page_paragraph(page, OVERVIEW_COLUMN + 2, "%s", string_of(library));
}

void text_program(struct page *page, const json_t *report)
{
    const json_t *program = get(report, "facts.program");
    if (!program)
        return;
    AUTO_TEXT struct text line = {0};
    text_addf(&line, "%s: ", base_name(get_string(program, "name")));
    if (has(program, "signal"))
        text_addf(&line, "ended by %s", get_string(program, "signal"));
    else
        text_addf(&line, "exit status %lld", get_integer(program, "status"));
    if (has(program, "code") && !string_is(program, "signal", get_string(program, "code")))
        text_addf(&line, " (%s)", get_string(program, "code"));
    long long children = get_integer(program, "more_failures");
    FOR_EACH (failure, get(program, "failures"))
        children += get_flag(failure, "main") ? 0 : 1 + get_integer(failure, "repeats");
    if (children)
        text_addf(&line, "; %lld of its children failed", children);
    overview_begin_line(page, tone_of_link(report, "program"), "Program");
    page_paragraph(page, OVERVIEW_COLUMN, "%s", text_view(&line));
    if (!page->style->verbose)
        return;
    add_libraries(page, get(program, has(program, "hang") ? "hang" : "last"));
    FOR_EACH (failure, get(program, "failures"))
        add_libraries(page, failure);
}
