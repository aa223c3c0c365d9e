#include "diagnose/settle.h"

#include <string.h>

#include "base/selector.h"
#include "diagnose/windows_fixes.h"

static bool card_matches(const struct diagnosis *diagnosis, const json_t *subject,
                         const struct selector *selector)
{
    const json_t *card = find_by(diagnosis->cards, "key", get_string(subject, "card"));
    json_auto_t *device = card ? json_copy((json_t *)card) : json_object();
    set_from(device, "api", subject);
    set_string(device, "type", card ? "gpu" : NULL);
    return selector_matches(selector, device);
}

/* Without a device, a selector must match the API and card of everything that the finding covers.
 */
static bool is_about(const struct diagnosis *diagnosis, const json_t *finding,
                     const struct selector *selector)
{
    if (has(finding, "device"))
        return selector_matches(selector,
                                find_by(diagnosis->devices, "id", get_string(finding, "device")));
    FOR_EACH (gap, get(finding, "explains"))
        if (!card_matches(diagnosis, gap, selector))
            return false;
    return get_count(finding, "explains") || card_matches(diagnosis, finding, selector);
}

/* Whether a waiver for `cause` covers `finding`, which is that cause or follows from it. */
static bool is_waived(const struct diagnosis *diagnosis, const json_t *cause, const json_t *finding)
{
    FOR_EACH (waiver, get(diagnosis->request, "ignore")) {
        const char *text = string_of(waiver);
        AUTO_FREE char *id = must_copy_bytes(text, strcspn(text, "@"));
        const char *scope = strchr(text, '@');
        struct selector selector = selector_from(scope ? scope + 1 : "");
        if (same_ignoring_case(id, get_string(cause, "id")) &&
            (!scope || is_about(diagnosis, finding, &selector)))
            return true;
    }
    return false;
}

/* Waiving a fault waives what merely follows from it. An unmet requirement, and a driver that dies
 * or computes wrongly, must be waived by name. */
static bool is_ignored(const struct diagnosis *diagnosis, const json_t *finding)
{
    bool stands_alone =
        finding_is(finding, REQUIREMENT_UNMET) || finding_is(finding, WRONG_RESULTS) ||
        finding_is(finding, DRIVER_CRASH) || finding_is(finding, DRIVER_HANG) ||
        finding_is(finding, BACKEND_INIT_FAILED) || finding_is(finding, PROGRAM_CRASH);
    for (const json_t *cause = finding; cause;
         cause = stands_alone ? NULL : cause_of_finding(diagnosis, cause))
        if (is_waived(diagnosis, cause, finding))
            return true;
    return false;
}

struct placed {
    json_t *finding;
    bool is_waived;
    enum severity severity;
    enum finding_kind kind;
    size_t place;
};

static int by_weight(const void *first, const void *second)
{
    const struct placed *a = first, *b = second;
    if (a->is_waived != b->is_waived)
        return a->is_waived ? 1 : -1;
    if (a->severity != b->severity)
        return a->severity > b->severity ? -1 : 1;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    return a->place < b->place ? -1 : a->place > b->place;
}

/* {a cause's key, or "" for none: [finding]}, the weightiest first. */
static json_t *group_by_cause(const struct diagnosis *diagnosis)
{
    size_t count = json_array_size(diagnosis->findings);
    AUTO_FREE struct placed *list = must_alloc(count + 1, sizeof *list);
    FOR_EACH (finding, diagnosis->findings)
        list[finding_index] =
            (struct placed){finding, get_flag(finding, "ignored"), finding_severity(finding),
                            finding_kind_of(finding), finding_index};
    qsort(list, count, sizeof *list, by_weight);
    json_t *groups = json_object();
    for (size_t i = 0; i < count; i++)
        append(groups, get_string(cause_of_finding(diagnosis, list[i].finding), "key"),
               json_incref(list[i].finding));
    return groups;
}

static void add_in_order(json_t *ordered, const json_t *groups, const char *cause)
{
    FOR_EACH (finding, json_object_get(groups, cause)) {
        json_array_append(ordered, finding);
        add_in_order(ordered, groups, get_string(finding, "key"));
    }
}

void findings_settle(struct diagnosis *diagnosis)
{
    FOR_EACH (finding, diagnosis->findings) {
        for (json_t *cause = is_ignored(diagnosis, finding) ? NULL
                                                            : cause_of_finding(diagnosis, finding);
             cause; cause = cause_of_finding(diagnosis, cause))
            if (finding_severity(cause) < finding_severity(finding))
                finding_set_severity(cause, finding_severity(finding));
        if (is_ignored(diagnosis, finding))
            set_flag(finding, "ignored", true);
        bool has_advice = false;
        FOR_EACH (fix, get(finding, "fixes"))
            has_advice |= !string_is(fix, "tried", "failed");
        if (!has_advice && !has(finding, "caused_by"))
            finding_fix(finding, NULL, "%s", remedy_for(diagnosis, finding_kind_of(finding)));
    }
    json_auto_t *groups = group_by_cause(diagnosis);
    json_array_clear(diagnosis->findings);
    add_in_order(diagnosis->findings, groups, "");
}
