#include "experiment/app_goals.h"

#include "base/apis.h"
#include "base/text.h"

static const json_t *root_of(const json_t *report, const json_t *finding)
{
    for (const json_t *cause;
         (cause = find_by(get(report, "findings"), "key", get_string(finding, "caused_by")));)
        finding = cause;
    return finding;
}

static json_t *add_goal(json_t *goals, const json_t *report, const char *kind,
                        const json_t *finding)
{
    const json_t *root = root_of(report, finding);
    json_t *goal =
        json_pack("{ss sb ss}", "kind", kind, "urgent", true, "cause", get_string(root, "id"));
    set_format(goal, "key", "%s:%s", kind, get_string(finding, "key"));
    set_string(goal, "finding", get_string(finding, "key"));
    set_flag(goal, "diagnosed", same(kind, "loads") || !string_is(root, "api", "ggml"));
    json_array_append_new(goals, goal);
    return goal;
}

void app_goals_add(json_t *goals, const json_t *report)
{
    FOR_EACH (finding, get(report, "findings")) {
        if (!string_is(finding, "api", API_GGML) || string_is(finding, "severity", "info") ||
            has(finding, "device"))
            continue;
        if (get_flag(finding, "stops_app") || string_is(finding, "id", "dll-shadowing")) {
            add_goal(goals, report, "loads", finding);
        } else if (get_flag(finding, "unloadable")) {
            set_from(add_goal(goals, report, "loads", finding), "library", finding);
        } else if (string_is(finding, "id", "backend-init-failed")) {
            set_from(add_goal(goals, report, "backend", finding), "backend", finding);
        } else if (string_is(finding, "id", "app-misses-gpu")) {
            const json_t *card = find_by(get(report, "cards"), "key", get_string(finding, "card"));
            json_t *goal = add_goal(goals, report, "card", finding);
            set_from(goal, "pci", card);
            set_from(goal, "vendor_id", card);
        }
    }
}

bool app_goal_loads(const json_t *goal, const json_t *trial)
{
    if (string_is(goal, "cause", "dll-shadowing") && get_flag(trial, "shadowed"))
        return false;
    const json_t *driver = find_by(get(trial, "drivers"), "library", get_string(goal, "library"));
    FOR_EACH (file, get(driver, "listing.result.files"))
        if (!has(file, "error"))
            return true;
    FOR_EACH (problem, get(trial, "problems"))
        if (!has(problem, "backend"))
            return false;
    return !has(goal, "library") && get_flag(trial, "listing.result.loaded");
}
