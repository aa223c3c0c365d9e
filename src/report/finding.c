#include "report/finding.h"

#include <stdlib.h>
#include <string.h>

#define INIT_string(member) member = ""
#define INIT_flag(member)
#define INIT_list(member)
#define INIT(type, name) INIT_##type(finding->name);

void finding_init(struct finding *finding, enum finding_kind kind, enum severity severity)
{
    finding->kind = kind;
    finding->severity = severity;
    finding->link = kind_rows[kind].link;
    finding->key = finding->title = finding->failing_case = "";
    FINDING_FIELDS(INIT)
}

void finding_remove_fix(struct finding *finding, size_t place)
{
    struct fix **fix = finding->fixes.items + place;
    json_decref((*fix)->environment);
    strings_release(&(*fix)->seen);
    free(*fix);
    memmove(fix, fix + 1, (finding->fixes.count-- - place) * sizeof(void *));
}

void finding_release(struct finding *finding)
{
    struct strings *lists[] = {&finding->backends, &finding->libraries, &finding->plugins,
                               &finding->restores, &finding->evidence,  &finding->said,
                               &finding->subjects, &finding->owned};
    for (size_t i = 0; i < sizeof lists / sizeof(void *); i++)
        strings_release(lists[i]);
    while (finding->fixes.count)
        finding_remove_fix(finding, finding->fixes.count - 1);
    free(finding->fixes.items);
    LIST_FREE(finding->explains);
    free(finding->consequences.items);
    json_decref(finding->crash);
}

static PRINTF_LIKE(2, 0) const
    char *keep(struct finding *finding, const char *pattern, va_list arguments)
{
    struct text text = {0};
    text_addv(&text, pattern, arguments);
    char *kept = text_take(&text);
    strings_add_owned(&finding->owned, kept);
    return kept;
}

const char *finding_text(struct finding *finding, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    const char *text = keep(finding, pattern, arguments);
    va_end(arguments);
    return text;
}

void finding_evidence(struct finding *finding, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    strings_add_unique(&finding->evidence, keep(finding, pattern, arguments));
    va_end(arguments);
}

struct fix *finding_fix(struct finding *finding, const char *command, const char *text_pattern, ...)
{
    struct fix *fix = must_alloc(1, sizeof *fix);
    va_list arguments;
    va_start(arguments, text_pattern);
    fix->text = keep(finding, text_pattern, arguments);
    va_end(arguments);
    fix->command = finding_text(finding, "%s", command ? command : "");
    LIST_ADD(finding->fixes, fix);
    return fix;
}

static void merge_string(const char **own, const char *const *other)
{
    *own = **own ? *own : *other;
}

static void merge_flag(bool *own, const bool *other)
{
    *own |= *other;
}

static void merge_list(struct strings *own, const struct strings *other)
{
    FOR_EACH_STRING (item, *other)
        strings_add_unique(own, item);
}

static bool has_fix(const struct finding *finding, const struct fix *fix)
{
    FOR_ALL (own, finding->fixes)
        if (same(own->command, fix->command) && (*fix->command || same(own->text, fix->text)) &&
            own->tried == fix->tried)
            return true;
    return false;
}

#define MERGE(type, name) merge_##type(&finding->name, &other->name);

void finding_merge(struct finding *finding, struct finding *other)
{
    FINDING_FIELDS(MERGE)
    MERGE(string, failing_case)
    MERGE(list, evidence)
    MERGE(list, said)
    MERGE(list, subjects)
    MERGE(flag, explains_api)
    MERGE(flag, asked_for)
    MERGE(flag, of_heavy_test)
    if (other->severity > finding->severity)
        finding->severity = other->severity;
    if (!same(other->link, kind_rows[other->kind].link))
        finding->link = other->link;
    finding->device = finding->device ? finding->device : other->device;
    finding->card = finding->card ? finding->card : other->card;
    finding->crash = finding->crash ? finding->crash : json_incref(other->crash);
    FOR_ALL_MUTABLE (fix, other->fixes) {
        if (has_fix(finding, fix))
            continue;
        struct fix *moved = must_alloc(1, sizeof *moved);
        *moved = *fix;
        *fix = (struct fix){0};
        LIST_ADD(finding->fixes, moved);
    }
}

const struct finding *finding_root(const struct finding *finding)
{
    while (finding->cause)
        finding = finding->cause;
    return finding;
}

bool finding_is_symptom(const struct finding *finding)
{
    return finding->kind >= FIRST_SYMPTOM;
}

bool finding_is_open_symptom(const struct finding *finding)
{
    return finding_is_symptom(finding) && finding->severity > INFO && !finding->cause;
}

char *finding_words(const struct finding *finding)
{
    AUTO_FREE char *said = strings_join(&finding->said, "\n");
    return format("%s\n%s\n%s", finding->output, said, get_string(finding->crash, "message"));
}

bool finding_says(const struct finding *finding, const char *text)
{
    AUTO_FREE char *words = finding_words(finding);
    return contains(words, text);
}

static void write_string(json_t *json, const char *key, const char *const *string)
{
    set_string(json, key, *string);
}

static void write_flag(json_t *json, const char *key, const bool *flag)
{
    if (*flag)
        set_flag(json, key, true);
}

static void write_list(json_t *json, const char *key, const struct strings *list)
{
    if (list->count)
        set(json, key, new_string_array(list));
}

static json_t *fix_to_json(const struct fix *fix)
{
    json_t *json = json_object();
    set_string(json, "text", fix->text);
    set_string(json, "command", fix->command);
    if (fix->environment)
        set(json, "env", json_deep_copy(fix->environment));
    /* PATH may hold an edit (base/path_list.h), which is no value to export. */
    if (json_is_object(get(fix->environment, "PATH"))) {
        set(json, "path", json_deep_copy(get(fix->environment, "PATH")));
        json_object_del(get(json, "env"), "PATH");
    }
    if (fix->tried)
        set_string(json, "tried", fix->tried == TRIED_AND_WORKED ? "worked" : "failed");
    if (fix->seen.count)
        set(json, "seen", new_string_array(&fix->seen));
    if (fix->lifts_mask)
        set_flag(json, "lifts_mask", true);
    return json;
}

#define WRITE(type, name) write_##type(json, #name, &finding->name);

json_t *finding_to_json(const struct finding *finding)
{
    static const char *const severities[] = {
        [INFO] = "info", [WARNING] = "warning", [ERROR] = "error"};
    json_t *json = json_pack("{ss}", "id", kind_rows[finding->kind].id);
    set_string(json, "key", finding->key);
    set_string(json, "severity", severities[finding->severity]);
    set_string(json, "title", finding->title);
    set_string(json, "link", finding->link);
    set(json, "evidence", new_string_array(&finding->evidence));
    set(json, "fixes", json_array());
    FOR_ALL (fix, finding->fixes)
        append(json, "fixes", fix_to_json(fix));
    set_string(json, "caused_by", finding->cause ? finding->cause->key : NULL);
    set_string(json, "device", finding->device ? finding->device->id : NULL);
    set_string(json, "card", finding->card ? finding->card->key : NULL);
    FOR_ALL (gap, finding->explains)
        set_string(append(json, "explains", json_pack("{so}", "card", new_string(gap->card->key))),
                   "api", gap->api);
    FINDING_FIELDS(WRITE)
    set_string(json, "case", finding->failing_case);
    if (finding->crash)
        set(json, "crash", json_deep_copy(finding->crash));
    return json;
}
