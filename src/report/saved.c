#include "report/saved.h"

#include <errno.h>
#include <string.h>

#include "base/utf8.h"
#include "formats/text_file.h"
#include "report/reading.h"

#define KNOWN_SCHEMA 1
#define LONGEST_LIST 10000
#define FIRST_KEY "\"schema\""
#define HOW_TO_SAVE "save one with -o report.json"

struct reading {
    void (*take)(void *context, const struct saved_report *);
    void *context;
    json_t *senders; /* those that were passed to `take` */
    bool saw_other_json, saw_report_parts;
    char *broken_json; /* what is wrong with the last object that may not have been a report */
};

static bool is_number(const char *sender)
{
    uint64_t number = 0;
    return parse_count(sender, UINT32_MAX, &number);
}

static void pass_on(struct reading *reading, const char *sender, struct saved_report saved)
{
    AUTO_FREE char *name =
        is_number(sender) ? format("task %lu", strtoul(sender, NULL, 10)) : must_copy(sender);
    set_flag(reading->senders, name, true);
    saved.sender = name;
    reading->take(reading->context, &saved);
}

static const char *doubt_about_verdict(const json_t *report)
{
    enum verdict verdict = verdict_of(report);
    if (!string_is(report, "verdict", verdict_id(verdict)))
        return "has no verdict that this doctor knows";
    if (verdict == VERDICT_NOT_READY || verdict == VERDICT_UNKNOWN)
        return NULL;
    const json_t *findings = get(report, "findings");
    const json_t *devices = get(report, "devices");
    if (!json_is_array(findings) || !json_is_array(devices))
        return "is damaged: it lacks the findings or the devices behind its verdict";
    FOR_EACH (finding, findings) {
        if (!*get_string(finding, "severity"))
            return "is damaged: one of its findings has no severity";
        if (string_is(finding, "severity", "error") && !get_flag(finding, "ignored") &&
            !has(finding, "caused_by"))
            return "is damaged: its verdict passes over one of its errors";
    }
    return NULL;
}

static const char *settle_verdict(json_t *report)
{
    const char *doubt = doubt_about_verdict(report);
    if (doubt) {
        if (has(report, "verdict"))
            json_object_set(report, "saved_verdict", get(report, "verdict"));
        set_string(report, "verdict", "unknown");
        set_format(report, "summary", "Unknown: the saved report %s.", doubt);
    }
    return doubt;
}

static bool drop_if_absurd(json_t *object, const char *key)
{
    long long count = get_integer(object, key);
    return (count < 0 || count > INT32_MAX) && json_object_del(object, key) == 0;
}

/* Renderers add these up. */
static bool drop_absurd_counts(json_t *report)
{
    bool dropped = drop_if_absurd(get(report, "facts.program"), "more_failures");
    FOR_EACH (failure, get(report, "facts.program.failures"))
        dropped |= drop_if_absurd(failure, "repeats");
    FOR_EACH (device, get(report, "devices")) {
        dropped |= drop_if_absurd(get(device, "cases"), "passed");
        dropped |= drop_if_absurd(get(device, "cases"), "failed");
        dropped |= drop_if_absurd(get(device, "cases"), "unsupported");
        dropped |= drop_if_absurd(get(device, "cases"), "left_out");
    }
    return dropped;
}

static void take_report(struct reading *reading, const char *sender, json_t *report, bool repaired)
{
    AUTO_TEXT struct text caveat = {0};
    if (get_number(report, "schema") > KNOWN_SCHEMA)
        text_addf(&caveat,
                  "has schema %g, from a newer doctor; this one knows schema %d and may miss "
                  "parts of it",
                  get_number(report, "schema"), KNOWN_SCHEMA);
    else if (get_number(report, "schema") < KNOWN_SCHEMA)
        text_addf(&caveat, "has no schema number, and is read as schema %d", KNOWN_SCHEMA);
    if (repaired)
        text_add_item(&caveat, ". It ",
                      "was saved in a code page, not UTF-8; letters beyond ASCII are replaced");
    if (drop_absurd_counts(report))
        text_add_item(&caveat, ". It ", "has impossible counts, which are left out");
    const char *doubt = settle_verdict(report);
    pass_on(reading, sender,
            (struct saved_report){.label = get_string(report, "label"),
                                  .report = report,
                                  .problem = doubt,
                                  .caveat = caveat.data});
}

static bool is_report(const json_t *object)
{
    int marks = has(object, "verdict") + has(object, "findings") + has(object, "facts") +
                has(object, "cards") + has(object, "doctor_version");
    return marks + json_is_number(get(object, "schema")) >= 3 ||
           (marks && json_is_number(get(object, "schema")));
}

static char *describe_damage(const struct found_object *found, const char *text,
                             const json_error_t *error)
{
    if (found->end == OBJECT_TOO_LARGE)
        return format("is larger than the %d MiB that a report may have", LARGEST_OBJECT_MIB);
    size_t position = (size_t)error->position;
    const char *line_end = strchr(text + (position < strlen(text) ? position : strlen(text)), '\n');
    if (found->end == OBJECT_UNCLOSED && (!line_end || !line_end[strspn(line_end, "\r\n")]))
        return format("is cut short: its JSON stops at line %d", error->line);
    if (json_error_code(error) == json_error_null_character)
        return format("is damaged: line %d of its JSON has a NUL in a string", error->line);
    /* What Jansson quotes of the file has not been redacted. */
    const char *quote = strstr(error->text, " near ");
    return format("is damaged%s: line %d of its JSON: %.*s",
                  found->end == OBJECT_UNCLOSED ? " or cut short" : "", error->line,
                  quote ? (int)(quote - error->text) : JSON_ERROR_TEXT_LENGTH, error->text);
}

/* The label comes early, before the devices, which have a member of that name too. */
static json_t *label_in(const char *text)
{
    const char *label = strstr(text, "\"label\":");
    const char *devices = strstr(text, "\"devices\":");
    if (!label || (devices && devices < label))
        return NULL;
    label += strlen("\"label\":");
    return label[strspn(label, " \r\n")] == '"'
               ? json_loads(label, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, NULL)
               : NULL;
}

/* An unwanted member leaves its line ends behind, and they may be most of the text. Only an error
 * needs them, for the number of its line. */
static struct text without_empty_lines(const struct text *text)
{
    struct text dense = {0};
    const char *rest = text_view(text);
    for (const char *gap; (gap = strstr(rest, "\n\n")); rest = gap + strspn(gap, "\n"))
        text_add_bytes(&dense, rest, (size_t)(gap - rest) + 1);
    text_add_bytes(&dense, rest, text->length - (size_t)(rest - text_view(text)));
    return dense;
}

static void take_object(void *context, const struct found_object *found)
{
    struct reading *reading = context;
    const char *text = text_view(found->text);
    AUTO_FREE char *repaired = NULL;
    json_error_t error = {0};
    AUTO_TEXT struct text dense = without_empty_lines(found->text);
    AUTO_FREE char *excess = json_excess(dense.data, dense.length, LONGEST_LIST);
    bool may_parse = !excess && found->end != OBJECT_TOO_LARGE;
    json_auto_t *object =
        may_parse ? json_loadb(dense.data, dense.length, JSON_REJECT_DUPLICATES, NULL) : NULL;
    if (may_parse && !object)
        object = json_loadb(text, found->text->length, JSON_REJECT_DUPLICATES, &error);
    if (!object && json_error_code(&error) == json_error_invalid_utf8) {
        text = repaired = utf8_repair(text, found->text->length);
        object = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    }
    if (is_report(object)) {
        take_report(reading, found->sender, object, repaired != NULL);
    } else if (object) {
        reading->saw_other_json = true;
        reading->saw_report_parts |= has(object, "outcome") || has(object, "apis");
    } else {
        free(reading->broken_json);
        reading->broken_json = excess ? format("has %s, which no report may have", excess)
                                      : describe_damage(found, text, &error);
        json_auto_t *label = label_in(text);
        bool ends_in_first_key = starts_with(FIRST_KEY, text + strspn(text, "{ \r\n"));
        if (ends_in_first_key || contains(text, FIRST_KEY) || contains(text, "\"doctor_version\""))
            pass_on(
                reading, found->sender,
                (struct saved_report){.label = string_of(label), .problem = reading->broken_json});
    }
}

static char *describe_absence(const struct reading *reading, const struct surroundings *around)
{
    bool opens_as_json = *around->opening == '{' || *around->opening == '[';
    if (around->has_nul)
        return must_copy("is not text in UTF-8 or UTF-16; if it is compressed, unpack it");
    if (!*around->opening)
        return must_copy("is empty");
    if (reading->broken_json && *around->opening == '{')
        return must_copy(reading->broken_json);
    if (reading->saw_report_parts)
        return must_copy("is only part of a report: its beginning is missing");
    if (reading->saw_other_json && opens_as_json)
        return must_copy("is JSON, but not a report of doctor's; " HOW_TO_SAVE);
    return must_copy("holds no JSON report, and text, Markdown and the other formats cannot be "
                     "read back; " HOW_TO_SAVE);
}

static void name_silent_tasks(struct reading *reading, size_t tasks)
{
    bool is_sweep = false;
    FOR_EACH_MEMBER (sender, mark, reading->senders)
        is_sweep |= starts_with(sender, "task ");
    for (size_t task = 0; is_sweep && task < tasks; task++) {
        AUTO_FREE char *name = format("task %zu", task);
        if (!json_object_get(reading->senders, name))
            pass_on(reading, name, (struct saved_report){.problem = "printed no report"});
    }
}

void saved_reports_read(const char *path, const struct unwanted_member *unwanted,
                        void (*take)(void *context, const struct saved_report *), void *context)
{
    json_auto_t *senders = json_object();
    struct reading reading = {.take = take, .context = context, .senders = senders};
    struct surroundings around = json_objects_find(
        path, &(struct object_search){FIRST_KEY, unwanted, take_object, &reading});
    name_silent_tasks(&reading, around.tasks);
    AUTO_FREE char *problem = NULL;
    if (around.error == EISDIR)
        problem = must_copy("is a folder; name the reports in it");
    else if (around.error)
        problem = format("cannot be read: %s", text_file_cause(around.error));
    else if (around.gave_up)
        problem = format("goes on for %d MiB without a report", LONGEST_WAIT_MIB);
    else if (!json_object_size(senders))
        problem = describe_absence(&reading, &around);
    if (problem)
        pass_on(&reading, "", (struct saved_report){.problem = problem});
    free(reading.broken_json);
}

const char *saved_file_title(const char *path)
{
    return same(path, "-") ? "standard input" : path;
}
