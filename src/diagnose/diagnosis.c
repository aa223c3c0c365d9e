#include "diagnose/diagnosis.h"

#include <string.h>

static const char *const severity_names[] = {
    [INFO] = "info", [WARNING] = "warning", [ERROR] = "error"};

static void set_title(json_t *finding, const char *pattern, va_list arguments)
{
    AUTO_TEXT struct text title = {0};
    bool has_more = true;
    for (const char *open; (open = strchr(pattern, '{')); pattern = strchr(open, '}') + 1) {
        const char *argument = has_more ? va_arg(arguments, const char *) : NULL;
        has_more = argument != NULL;
        text_addf(&title, "%.*s%s", (int)(open - pattern), pattern, argument ? argument : "?");
    }
    set_format(finding, "title", "%s%s", text_view(&title), pattern);
}

static char *plain_key(const char *id, const char *scope)
{
    return format("%s%s%s", id, scope ? "@" : "", scope ? scope : "");
}

json_t *finding_with_key(const struct diagnosis *diagnosis, const char *key)
{
    json_t *index = diagnosis->findings_by_key;
    if (!index)
        return find_by(diagnosis->findings, "key", key);
    /* A rule has taken a finding back. */
    if (json_object_size(index) != json_array_size(diagnosis->findings)) {
        json_object_clear(index);
        FOR_EACH (finding, diagnosis->findings)
            set(index, get_string(finding, "key"), json_incref(finding));
    }
    return json_object_get(index, key);
}

json_t *cause_of_finding(const struct diagnosis *diagnosis, const json_t *finding)
{
    return has(finding, "caused_by") ? finding_with_key(diagnosis, get_string(finding, "caused_by"))
                                     : NULL;
}

/* Returns whether the key is free. */
static bool try_key(const struct diagnosis *diagnosis, json_t *finding, const char *plain, int copy)
{
    if (copy == 1)
        set_string(finding, "key", plain);
    else
        set_format(finding, "key", "%s#%d", plain, copy);
    return !finding_with_key(diagnosis, get_string(finding, "key"));
}

/* Copies are numbered in turn, so bisection finds the next number. */
static void set_unique_key(const struct diagnosis *diagnosis, json_t *finding, const char *scope)
{
    AUTO_FREE char *plain = plain_key(get_string(finding, "id"), scope);
    int taken = 0, vacant = 1;
    for (; !try_key(diagnosis, finding, plain, vacant); vacant *= 2)
        taken = vacant;
    while (vacant - taken > 1) {
        int middle = (taken + vacant) / 2;
        *(try_key(diagnosis, finding, plain, middle) ? &vacant : &taken) = middle;
    }
    try_key(diagnosis, finding, plain, vacant);
}

json_t *finding_add(struct diagnosis *diagnosis, enum finding_kind kind, enum severity severity,
                    const char *scope, ...)
{
    const struct catalogue_entry *entry = catalogue_entry(kind);
    json_t *finding = json_pack("{ss}", "id", entry->id);
    set_unique_key(diagnosis, finding, scope);
    finding_set_severity(finding, severity);
    va_list arguments;
    va_start(arguments, scope);
    set_title(finding, entry->title, arguments);
    va_end(arguments);
    set_string(finding, "link", entry->link);
    set(finding, "evidence", json_array());
    set(finding, "fixes", json_array());
    json_array_append_new(diagnosis->findings, finding);
    json_object_set_nocheck(diagnosis->findings_by_key, get_string(finding, "key"), finding);
    return finding;
}

json_t *finding_with_scope(const struct diagnosis *diagnosis, enum finding_kind kind,
                           const char *scope)
{
    AUTO_FREE char *key = plain_key(catalogue_entry(kind)->id, scope);
    return finding_with_key(diagnosis, key);
}

json_t *finding_once(struct diagnosis *diagnosis, enum finding_kind kind, enum severity severity,
                     const char *scope, const char *first, const char *second)
{
    json_t *finding = finding_with_scope(diagnosis, kind, scope);
    if (finding && finding_severity(finding) < severity)
        finding_set_severity(finding, severity);
    return finding ? finding : finding_add(diagnosis, kind, severity, scope, first, second, NULL);
}

json_t *finding_add_for_device(struct diagnosis *diagnosis, enum finding_kind kind,
                               enum severity severity, const json_t *device, const char *detail)
{
    const char *id = get_string(device, "id");
    AUTO_FREE char *label = format("%s (%s)", get_string(device, "name"), id);
    json_t *finding = finding_add(diagnosis, kind, severity, id, label, detail, NULL);
    set_string(finding, "device", id);
    set_from(finding, "api", device);
    set_from(finding, "card", device);
    if (string_is(device, "api", "ggml"))
        set_from(finding, "backend", device);
    set_string(finding, "library",
               get_string(device, string_is(device, "api", "ggml") ? "library" : "driver"));
    return finding;
}

void finding_evidence(json_t *finding, const char *pattern, ...)
{
    AUTO_TEXT struct text line = {0};
    va_list arguments;
    va_start(arguments, pattern);
    text_addv(&line, pattern, arguments);
    va_end(arguments);
    if (!array_has_string(get(finding, "evidence"), text_view(&line)))
        append(finding, "evidence", new_string(text_view(&line)));
}

json_t *finding_fix(json_t *finding, const char *command, const char *text_pattern, ...)
{
    AUTO_TEXT struct text text = {0};
    va_list arguments;
    va_start(arguments, text_pattern);
    text_addv(&text, text_pattern, arguments);
    va_end(arguments);
    json_t *fix = append(finding, "fixes", json_object());
    set_string(fix, "text", text_view(&text));
    set_string(fix, "command", command);
    return fix;
}

json_t *finding_root(const struct diagnosis *diagnosis, const json_t *finding)
{
    for (const json_t *cause; (cause = cause_of_finding(diagnosis, finding));)
        finding = cause;
    return (json_t *)finding;
}

void finding_blame(const struct diagnosis *diagnosis, json_t *finding, const json_t *cause)
{
    if (finding && cause && !has(finding, "caused_by") && finding_root(diagnosis, cause) != finding)
        set_string(finding, "caused_by", get_string(cause, "key"));
}

bool finding_is(const json_t *finding, enum finding_kind kind)
{
    return string_is(finding, "id", catalogue_entry(kind)->id);
}

enum finding_kind finding_kind_of(const json_t *finding)
{
    enum finding_kind kind = CHECK_INCOMPLETE;
    catalogue_find(get_string(finding, "id"), &kind);
    return kind;
}

bool finding_is_open_symptom(const json_t *finding)
{
    return finding_kind_of(finding) >= FIRST_SYMPTOM && finding_severity(finding) > INFO &&
           !has(finding, "caused_by");
}

bool finding_mentions(const json_t *finding, const char *text)
{
    FOR_EACH (line, get(finding, "evidence"))
        if (contains(string_of(line), text))
            return true;
    return contains(get_string(finding, "output"), text);
}

enum severity finding_severity(const json_t *finding)
{
    if (string_is(finding, "severity", severity_names[ERROR]))
        return ERROR;
    return string_is(finding, "severity", severity_names[WARNING]) ? WARNING : INFO;
}

void finding_set_severity(json_t *finding, enum severity severity)
{
    set_string(finding, "severity", severity_names[severity]);
}

json_t *finding_of_kind(const struct diagnosis *diagnosis, enum finding_kind kind)
{
    return find_by(diagnosis->findings, "id", catalogue_entry(kind)->id);
}

json_t *diagnosis_api(const struct diagnosis *diagnosis, const char *id)
{
    return json_object_get(get(diagnosis->facts, "apis"), id);
}

bool diagnosis_runs_kernels(const struct diagnosis *diagnosis)
{
    return !get_flag(diagnosis->request, "no_load") &&
           !string_is(diagnosis->request, "command", "devices");
}

bool device_is_ready(const json_t *device)
{
    return string_is(device, "status", "ok") && get_flag(device, "as_given");
}

bool card_is_ready(const struct diagnosis *diagnosis, const char *key)
{
    FOR_EACH (device, diagnosis->devices)
        if (*key && string_is(device, "card", key) && device_is_ready(device))
            return true;
    return false;
}
