/* A step's log in GitHub Actions: the text, and then an annotation for each root cause and one for
 * the verdict. */
#include <string.h>

#include "render/page.h"
#include "report/reading.h"

/* A step keeps 10 annotations of each level, of 4,096 characters. One is the verdict's. */
#define MOST_OF_A_LEVEL 9
#define LONGEST_MESSAGE 3500
#define LONGEST_LINE 1000
#define LONGEST_TITLE 150

enum level { LEVEL_ERROR, LEVEL_WARNING, LEVEL_NOTICE, LEVELS };

struct message {
    struct text escaped;
    bool is_cut;
};

static void add_escaped(struct text *out, const char *safe, const char *reserved)
{
    for (; *safe; safe++)
        text_addf(out, strchr(reserved, *safe) ? "%%%02X" : "%c", *safe);
}

/* A line that is too long is left out if `must_be_whole`, as half a command is worse than none. */
static void add_line(struct message *message, const char *lead, const char *words,
                     bool must_be_whole)
{
    AUTO_FREE char *safe = harmless_within(words, must_be_whole ? SIZE_MAX : LONGEST_LINE);
    AUTO_TEXT struct text line = {0};
    text_add(&line, lead);
    add_escaped(&line, safe, "%");
    message->is_cut |= message->escaped.length + line.length > LONGEST_MESSAGE;
    if (!message->is_cut && *words)
        text_add_item(&message->escaped, "%0A", "%s", text_view(&line));
}

/* Releases the message. */
static void annotate(struct text *out, enum level level, const json_t *report, const char *subject,
                     struct message *message)
{
    static const char *const commands[LEVELS] = {"error", "warning", "notice"};
    const char *label = get_string(report, "label");
    AUTO_FREE char *title = format("%s%s%s", subject, *label ? " on " : "", label);
    AUTO_FREE char *safe = harmless_within(title, LONGEST_TITLE);
    text_addf(out, "::%s title=", commands[level]);
    add_escaped(out, safe, "%:,");
    text_addf(out, "::%s%s\n", text_view(&message->escaped),
              message->is_cut ? "%0AThe log has the rest." : "");
    text_release(&message->escaped);
}

static void annotate_finding(struct text *out, enum level level, const json_t *report,
                             const json_t *finding)
{
    struct message message = {0};
    const char *title = get_string(finding, "title");
    add_line(&message, "", *title ? title : "A finding without a title", false);
    FOR_EACH (line, get(finding, "evidence"))
        add_line(&message, "", string_of(line), false);
    FOR_EACH (fix, get(finding, "fixes")) {
        if (!fix_is_advised(report, finding, fix))
            continue;
        add_line(&message, has(fix, "tried") ? "Fix (tried, and it works): " : "Fix: ",
                 get_string(fix, "text"), false);
        AUTO_FREE char *command = command_to_paste(report, fix, true);
        add_line(&message, "    ", command, true);
    }
    FOR_EACH (other, get(report, "findings"))
        if (has(other, "caused_by") && string_is(other, "caused_by", get_string(finding, "key")))
            add_line(&message, "As a result: ", get_string(other, "title"), false);
    AUTO_FREE char *subject =
        format("%s (%s)", get_string(finding, "id"), finding_weight(report, finding));
    annotate(out, level, report, subject, &message);
}

static enum level level_of(const json_t *report, const json_t *finding)
{
    if (finding_fails_run(report, finding))
        return LEVEL_ERROR;
    return get_flag(finding, "ignored") || string_is(finding, "severity", "info") ? LEVEL_NOTICE
                                                                                  : LEVEL_WARNING;
}

static void annotate_verdict(struct text *out, const json_t *report, size_t left_out)
{
    enum verdict verdict = verdict_of(report);
    struct message message = {0};
    AUTO_FREE char *sentence = verdict_sentence(report);
    add_line(&message, "", sentence, false);
    if (left_out)
        text_addf(&message.escaped, "%%0AThe log has %zu more finding%s.", left_out,
                  plural((long long)left_out));
    bool passes = verdict == VERDICT_READY || verdict == VERDICT_INSPECTED;
    annotate(out, passes ? LEVEL_NOTICE : LEVEL_ERROR, report, "gpu-doctor", &message);
}

void render_github(struct text *out, const json_t *given, const struct style *style)
{
    json_auto_t *report = report_with_index(given);
    render_text(out, report, style);
    size_t counts[LEVELS] = {0};
    size_t left_out = 0;
    FOR_EACH (finding, get(report, "findings")) {
        if (finding_is_note(finding) || !finding_is_root(report, finding))
            continue;
        enum level level = level_of(report, finding);
        if (counts[level]++ < MOST_OF_A_LEVEL)
            annotate_finding(out, level, report, finding);
        else
            left_out++;
    }
    annotate_verdict(out, report, left_out);
}
