#include "logs/explanation.h"

#include <string.h>

#include "logs/causes.h"
#include "logs/identities.h"
#include "logs/mangled.h"
#include "logs/prefixes.h"

/* "terminate called" and the like come just before the line that says why. */
#define LINES_OF_PRELUDE 12
#define MOST_EVIDENCE 12

struct seen {
    const struct message *message;
    const struct sighting *sighting;
    json_t *finding;
};

static void add_detail(json_t *finding, const char *detail)
{
    if (detail && !array_has_string(get(finding, "details"), detail))
        append(finding, "details", new_string(detail));
}

static void add_name(json_t *finding, const char *line)
{
    AUTO_FREE char *symbol = mangled_name_in(line);
    AUTO_FREE char *short_name = symbol ? mangled_short_name(symbol) : NULL;
    if (!short_name)
        return;
    AUTO_FREE char *readable = mangled_readable(symbol);
    bool is_read = !same(readable, symbol);
    AUTO_FREE char *detail =
        format("The %s is %s%s%s", starts_with(symbol, "_ZTS") ? "kernel" : "symbol", short_name,
               is_read ? ", in full: " : ".", is_read ? readable : "");
    add_detail(finding, detail);
}

/* How the text spells a piece of a pattern, or null if it has none. The caller frees it. */
static char *spelling_in(const char *text, const char *piece)
{
    if (contains(text, piece))
        return must_copy(piece);
    AUTO_FREE char *words = trim(must_copy(piece));
    for (const char *start = text; *start; start++) {
        const char *at = start;
        const char *wanted = words;
        for (; *wanted && *at; wanted++) {
            size_t blanks = *wanted == ' ' ? strspn(at, " \t\xC2\xA0") : 0;
            if (!blanks && *at != *wanted && !(strchr("'\"`", *at) && strchr("'\"`", *wanted)))
                break;
            at += blanks ? blanks : 1;
        }
        if (!*wanted)
            return must_copy_bytes(start, (size_t)(at - start));
    }
    return NULL;
}

static void add_evidence(json_t *finding, const struct quote *quote)
{
    json_t *list = get(finding, "evidence");
    const char *host = NULL;
    AUTO_FREE char *text = without_prefixes(quote->text, &host);
    json_auto_t *evidence = json_pack("{sI}", "line", (json_int_t)quote->line);
    set(evidence, "text", new_string(text));
    AUTO_FREE char *match = spelling_in(text, quote->piece);
    AUTO_FREE char *cue = match ? NULL : spelling_in(text, quote->cue);
    set_string(evidence, "match", match ? match : cue);
    if (quote->follows_text)
        set_flag(evidence, "follows_text", true);
    if (!*text || find_by(list, "text", get_string(evidence, "text")) ||
        json_array_size(list) == MOST_EVIDENCE)
        return;
    size_t place = json_array_size(list);
    while (place && get_integer(json_array_get(list, place - 1), "line") > (long long)quote->line)
        place--;
    json_array_insert(list, place, evidence);
    AUTO_FREE char *code = code_describe(quote->code, text);
    add_detail(finding, code);
    add_name(finding, text);
}

static void add_sighting(json_t *finding, const struct seen *seen)
{
    const struct sighting *sighting = seen->sighting;
    for (size_t i = 0; i < sighting->quote_count; i++)
        add_evidence(finding, &sighting->quotes[i]);
    set_integer(finding, "count", get_integer(finding, "count") + (long long)sighting->count);
}

static bool shows_a_failure(const struct log_scan *scan)
{
    for (size_t i = 0; i < message_count; i++)
        if (scan->sightings[i].count && messages[i].role <= ROLE_UNKNOWN)
            return true;
    return false;
}

static const char *severity_of(const struct message *message, const struct log_scan *scan)
{
    uint64_t clues = scan->clues.seen;
    bool went_on = clues & (CLUE(WORKED) | CLUE(GPU_USED)) || shows_a_failure(scan);
    bool has_idle_gpu = clues & MAKER_CLUES && !(clues & CLUE(GPU_USED));
    if (message->role <= ROLE_UNKNOWN)
        return "error";
    if (message->role == ROLE_DOUBT)
        return !went_on || has_idle_gpu ? "warning" : "info";
    return message->role == ROLE_WARNING ? "warning" : "info";
}

static json_t *finding_of(const struct seen *seen, const struct log_scan *scan)
{
    const struct message *message = seen->message;
    json_t *finding =
        json_pack("{ss ss ss s[] s[]}", "id", "", "severity", severity_of(message, scan), "title",
                  message->title, "evidence", "details");
    add_sighting(finding, seen);
    AUTO_FREE char *figures = message->is_out_of_memory ? figures_describe(&scan->figures) : NULL;
    add_detail(finding, figures);
    add_detail(finding, message->detail);
    rank_causes(finding, message, scan);
    return finding;
}

static int group_of(const struct seen *seen)
{
    return seen->message->role < ROLE_UNKNOWN ? 0 : (int)seen->message->role;
}

/* Known failures come first, and in the order of the log. */
static int compare_seen(const void *left, const void *right)
{
    const struct seen *a = left;
    const struct seen *b = right;
    uint64_t lines[] = {a->sighting->quotes[0].line, b->sighting->quotes[0].line};
    if (group_of(a) != group_of(b))
        return group_of(a) - group_of(b);
    return lines[0] != lines[1] ? (lines[0] < lines[1] ? -1 : 1) : (int)(a->message - b->message);
}

static const char *first_cause(const json_t *finding)
{
    return get_string(json_array_get(get(finding, "causes"), 0), "id");
}

static bool is_part_of(const struct seen *part, const struct seen *whole)
{
    enum message_role role = part->message->role;
    uint64_t start = whole->sighting->quotes[0].line;
    uint64_t line = part->sighting->quotes[0].line;
    if (whole->message->role < role && role <= ROLE_UNKNOWN)
        return line <= start && start - line <= LINES_OF_PRELUDE &&
               part->sighting->count <= LINES_OF_PRELUDE;
    bool is_near = (line < start ? start - line : line - start) <= LINES_OF_PRELUDE;
    if (whole->message->role == role && (role == ROLE_WRAPPER || role == ROLE_ENDING) && is_near)
        return whole->message < part->message;
    const char *id = get_string(part->finding, "id");
    return whole < part && string_is(whole->finding, "id", id) &&
           same(id, first_cause(part->finding)) && !same(id, catalogue_entry(PROGRAM_CRASH)->id);
}

static void merge(struct seen *list, size_t count)
{
    for (struct seen *part = list; part < list + count; part++) {
        for (const struct seen *whole = list; part->finding && whole < list + count; whole++) {
            if (!whole->finding || !is_part_of(part, whole))
                continue;
            add_sighting(whole->finding, part);
            json_decref(part->finding);
            part->finding = NULL;
        }
    }
}

static void add_stack(json_t *explanation, const struct log_scan *scan)
{
    if (!scan->stack)
        return;
    json_t *stack = set(explanation, "stack", json_deep_copy(scan->stack));
    bool has_failed = find_by(get(explanation, "findings"), "severity", "error");
    bool is_failing = get_flag(stack, "failing") || scan->clues.seen & CLUE(FAULT_CAUGHT);
    json_object_del(stack, "failing");
    set_flag(stack, "wrong_thread", has_failed && !is_failing);
    if (has_failed)
        return;
    static const struct message alone = {.causes = {PROGRAM_CRASH}, .cause_count = 1};
    json_t *finding = json_pack("{ss ss ss s[{sI ss}] s[] si}", "id", "", "severity", "error",
                                "title", "The log has a stack, and no message that says why",
                                "evidence", "line", (json_int_t)get_integer(stack, "line"), "text",
                                "(the stack's first frame)", "details", "count", 1);
    rank_causes(finding, &alone, scan);
    json_array_insert_new(get(explanation, "findings"), 0, finding);
}

json_t *explanation_of(const struct log_scan *scan, const char *file)
{
    AUTO_FREE struct seen *list = must_alloc(message_count, sizeof *list);
    size_t count = 0;
    for (size_t i = 0; i < message_count; i++)
        if (scan->sightings[i].count && !(messages[i].moot & scan->clues.seen))
            list[count++] = (struct seen){&messages[i], &scan->sightings[i], NULL};
    qsort(list, count, sizeof *list, compare_seen);
    for (size_t i = 0; i < count; i++)
        list[i].finding = finding_of(&list[i], scan);
    merge(list, count);

    json_t *explanation =
        json_pack("{si s{so sI} s[] s[]}", "explanation", 1, "log", "file", new_string(file),
                  "lines", (json_int_t)scan->last_line, "findings", "notes");
    for (size_t i = 0; i < count; i++)
        if (list[i].finding)
            append(explanation,
                   string_is(list[i].finding, "severity", "info") ? "notes" : "findings",
                   list[i].finding);
    add_stack(explanation, scan);
    for (size_t i = 0; i < count; i++)
        for (size_t quote = 0; quote < list[i].sighting->quote_count; quote++)
            add_identities(explanation, list[i].sighting->quotes[quote].text);
    FOR_EACH_STRING (line, scan->telling_lines)
        add_identities(explanation, line);
    return explanation;
}
