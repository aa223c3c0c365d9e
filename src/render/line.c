/* One line of ASCII, for schedulers that keep a short reason with a node. */
#include <string.h>

#include "render/page.h"
#include "report/narrowing.h"
#include "report/reading.h"

#define LONGEST_LINE 79 /* node-problem-detector keeps 80 bytes; one is the newline */
#define LONGEST_ID 36
#define ELLIPSIS "..."
#define NARROWED " (narrowed)"

/* A title that starts with a device's name gets the device's id instead. */
static const char *without_device_name(const char *title, const json_t *finding, struct text *id)
{
    AUTO_FREE char *bracketed = format(" (%s)", get_string(finding, "device"));
    const char *found = has(finding, "device") ? strstr(title, bracketed) : NULL;
    if (!found || !found[strlen(bracketed)])
        return title;
    text_addf(id, "%s%s", get_string(finding, "device"), found + strlen(bracketed));
    return text_view(id);
}

/* Titles have a name in the middle more often than at the end, so both ends stay. */
static void add_within(struct text *line, const char *words, size_t room)
{
    size_t length = strlen(words);
    if (length <= room) {
        text_add(line, words);
        return;
    }
    size_t tail = (room - strlen(ELLIPSIS)) / 3;
    text_add_bytes(line, words, room - strlen(ELLIPSIS) - tail);
    text_addf(line, ELLIPSIS "%s", words + length - tail);
}

static char *remark_on(const json_t *report, const json_t *leading)
{
    if (verdict_of(report) == VERDICT_UNKNOWN)
        return must_copy(" (unknown)");
    if (!string_is(leading, "severity", "error"))
        return must_copy(" (--strict)");
    size_t others = 0;
    FOR_EACH (finding, get(report, "findings"))
        others += finding != leading && finding_fails_run(report, finding) &&
                  finding_is_root(report, finding);
    return others ? format(" (+%zu more)", others) : must_copy("");
}

static void add_cause(struct text *line, const json_t *report, const json_t *finding)
{
    const char *id = get_string(finding, "id");
    size_t id_length = strspn(id, "abcdefghijklmnopqrstuvwxyz0123456789-");
    if (id_length && id_length <= LONGEST_ID && !id[id_length])
        text_addf(line, "%s: ", id);
    else
        text_addf(line, "%s: ", verdict_id(verdict_of(report)));
    AUTO_FREE char *weight = remark_on(report, finding);
    AUTO_FREE char *remark =
        format("%s%s", is_narrowed(get(report, "request")) ? NARROWED : "", weight);
    size_t room = LONGEST_LINE - line->length - strlen(remark);
    AUTO_TEXT struct text shorter = {0};
    const char *title = get_string(finding, "title");
    AUTO_FREE char *safe = harmless(
        strlen(title) > room ? without_device_name(title, finding, &shorter) : title, false);
    add_within(line, safe, room);
    text_add(line, remark);
}

/* The options that narrowed it are named if they leave `spare` bytes. */
static void add_verdict(struct text *line, const json_t *report, size_t spare)
{
    size_t waived = 0;
    FOR_EACH (finding, get(report, "findings"))
        waived += get_flag(finding, "ignored");
    AUTO_FREE char *remark = waived ? format(" (%zu waived)", waived) : must_copy("");
    AUTO_FREE char *sentence = verdict_sentence(report);
    AUTO_FREE char *safe = harmless(sentence, false);
    size_t room = LONGEST_LINE - strlen(remark);
    if (is_narrowed(get(report, "request")) && strlen(safe) + spare > room) {
        AUTO_FREE char *verdict = verdict_without_narrowing(report);
        AUTO_FREE char *brief = harmless(verdict, false);
        add_within(line, brief, room - strlen(NARROWED));
        text_add(line, NARROWED);
    } else {
        add_within(line, safe, room);
    }
    text_add(line, remark);
}

void render_line(struct text *out, const json_t *given, const struct style *style)
{
    json_auto_t *report = report_with_index(given);
    (void)style;
    AUTO_TEXT struct text line = {0};
    const json_t *leading = leading_finding(report);
    AUTO_FREE char *label = harmless(get_string(report, "label"), false);
    size_t label_room = *label ? strlen(label) + strlen(" []") : 0;
    if (leading)
        add_cause(&line, report, leading);
    else
        add_verdict(&line, report, label_room);
    if (*label && line.length + label_room <= LONGEST_LINE)
        text_addf(&line, " [%s]", label);
    text_addf(out, "%s\n", text_view(&line));
}
