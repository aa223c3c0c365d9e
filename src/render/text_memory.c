#include "render/text_parts.h"
#include "report/memory_outcome.h"

static enum tone describe_test(struct text *line, const json_t *report, const json_t *test,
                               bool verbose)
{
    const json_t *round = get(test, "result.round");
    const json_t *device = find_by(get(report, "devices"), "id", get_string(test, "device"));
    if (memory_skip_reason(test)) {
        text_addf(line, "not tested: %s", memory_skip_reason(test));
        return TONE_NOTE;
    }
    if (memory_test_saw_faults(test)) {
        text_add(line, memory_test_wrapped(test) ? "loses data in a buffer over 4 GiB"
                                                 : "fails the pattern test");
        return TONE_ERROR;
    }
    if (!memory_test_passed(test)) {
        text_add(line, "the test did not finish");
        return TONE_WARNING;
    }
    text_addf(line, "%s of %s right, up to %s in one buffer", size_at(round, "tested").text,
              size_at(device, "memory_total").text, size_at(round, "largest").text);
    if (has(test, "result.refused"))
        text_addf(line, "; %s refused", size_at(test, "result.refused.bytes").text);
    if (has(round, "stopped"))
        text_addf(line, " (%s)", get_string(round, "stopped"));
    else if (verbose)
        text_addf(line, " (%s)", get_string(test, "result.budget.bound"));
    return has(test, "result.refused") ? TONE_WARNING : TONE_GOOD;
}

static enum tone describe_copies(struct text *line, const json_t *report)
{
    const json_t *pairs = get(report, "facts.memory.copies");
    AUTO_STRINGS struct strings reasons = {0};
    size_t right = 0;
    size_t skipped = 0;
    FOR_EACH (pair, pairs) {
        right += copies_passed(pair);
        skipped += memory_skip_reason(pair) != NULL;
        if (memory_skip_reason(pair))
            strings_add_unique(&reasons, memory_skip_reason(pair));
    }
    size_t tried = json_array_size(pairs) - skipped;
    AUTO_FREE char *why = strings_join(&reasons, "; ");
    if (tried)
        text_addf(line, "right for %zu of %zu pair%s", right, tried, plural((long long)tried));
    if (skipped)
        text_add_item(line, ", ", "%zu pair%s not tested: %s", skipped, plural((long long)skipped),
                      why);
    if (right == tried)
        return tried ? TONE_GOOD : TONE_NOTE;
    FOR_EACH (finding, get(report, "findings"))
        if (string_is(finding, "id", "multi-gpu-peer-copy") &&
            tone_of_finding(finding) == TONE_ERROR)
            return TONE_ERROR;
    return TONE_WARNING;
}

void text_memory(struct page *page, const json_t *report)
{
    FOR_EACH (test, get(report, "facts.memory.tests")) {
        AUTO_TEXT struct text line = {0};
        enum tone tone = describe_test(&line, report, test, page->style->verbose);
        overview_begin_line(page, tone, test_index ? "" : "Memory");
        page_add(page, "%s  ", get_string(test, "device"));
        page_paragraph(page, OVERVIEW_COLUMN, "%s", text_view(&line));
    }
    if (!has(report, "facts.memory.copies"))
        return;
    AUTO_TEXT struct text line = {0};
    overview_begin_line(page, describe_copies(&line, report), "Copies");
    page_paragraph(page, OVERVIEW_COLUMN, "%s", text_view(&line));
}
