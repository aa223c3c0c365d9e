#include "render/text_parts.h"

static void add_verdict(struct page *page, const json_t *report, size_t hidden)
{
    bool not_ready = string_is(report, "verdict", "not-ready");
    enum tone tone = not_ready                                 ? TONE_ERROR
                     : string_is(report, "verdict", "unknown") ? TONE_WARNING
                                                               : TONE_GOOD;
    page_end_line(page);
    page_add_toned(page, tone, get_string(report, "summary"));
    if (not_ready && !get_flag(report, "request.saves_report"))
        page_add(page, " For a bug report, add -o report.json.");
    else if (hidden)
        page_add(page, " -v shows %zu note%s.", hidden, plural((long long)hidden));
    page_end_line(page);
}

void render_text(struct text *out, const json_t *report, const struct style *style)
{
    struct page page = {.out = out, .style = style};
    bool only_lists = string_is(report, "request.command", "devices");
    struct style detailed = *style;
    detailed.verbose = true;
    if (only_lists)
        text_cards(&(struct page){.out = out, .style = &detailed}, report);
    else
        text_overview(&page, report);
    if (only_lists || style->verbose)
        page_end_line(&page);
    if (only_lists || style->verbose)
        text_devices(&page, report);
    size_t hidden = text_findings(&page, report);
    if (!only_lists)
        add_verdict(&page, report, hidden);
}
