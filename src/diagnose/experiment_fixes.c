#include "diagnose/experiment_fixes.h"

#include "base/apis.h"
#include "base/shell.h"
#include "base/vendors.h"
#include "diagnose/fixes.h"

/* `before` and `after` surround the experiment's subject. */
static const struct kind {
    const char *name, *before, *after;
} kinds[] = {
    {"rewrite", "Name the backend in ", ""},
    {"cache", "Let drivers write to a folder in ", ""},
    {"unset", "Unset ", ""},
    {"skip-config", "Do without ", ""},
    {"vendor-folder", "Point the loader at ", ""},
    {"register", "Register ", " for this shell"},
    {"vendor-file", "Register ", " for every program"},
    {"own-libraries", "Let the app's own libraries win", ""},
    {"drop-entry", "Take ", " off the library path"},
    {"search", "Remove ", " from the environment"},
    {"add-folder", "Add the folders that ", " needs"},
    {"disable-layer", "Disable the layer ", ""},
    {"preload", "Load ", " first"},
    {"other-loader", "Put ", " first on the library path"},
    {"vendor-file-under-loader", "Register ", " for every loader"},
    {"stop-gap", "As a stop-gap, set ", ""},
    {"hide", "Do without ", ""},
    {"keep-only", "Use only ", ""},
    {"mask", "Leave one card visible with ", ""},
};

size_t experiment_rank(const json_t *experiment)
{
    size_t rank = 0;
    while (rank < COUNT_OF(kinds) && !string_is(experiment, "kind", kinds[rank].name))
        rank++;
    return rank;
}

static json_t *fix_by_vendor_file(const struct diagnosis *diagnosis, json_t *finding,
                                  const char *library, const char *text)
{
    const char *file = driver_serves_vendor(library, VENDOR_NVIDIA) ? "nvidia"
                       : driver_serves_vendor(library, VENDOR_AMD)  ? "amdocl64"
                                                                    : NULL;
    AUTO_FREE char *path = format("/etc/OpenCL/vendors/%s.icd", file ? file : base_name(library));
    AUTO_FREE char *quoted_path = shell_quote(path);
    AUTO_FREE char *quoted_library = shell_quote(library);
    AUTO_FREE char *command =
        format("%smkdir -p /etc/OpenCL/vendors && echo %s | %stee %s", as_root(diagnosis),
               quoted_library, as_root(diagnosis), quoted_path);
    return finding_fix(finding, command, "%s:", text);
}

/* A change that rests on a file in doctor's scratch folder stands for a change to the system. */
static json_t *add_fix(const struct diagnosis *diagnosis, json_t *finding, const json_t *experiment,
                       const char *text)
{
    const char *subject = get_string(experiment, "subject");
    if (starts_with(get_string(experiment, "kind"), "vendor-file"))
        return fix_by_vendor_file(diagnosis, finding, subject, text);
    if (has(experiment, "advice"))
        return fix_by_environment(finding, get(experiment, "advice"), text);
    if (get_flag(experiment, "lasting"))
        return fix_by_environment(finding, get(experiment, "environment"), text);
    const json_t *driver =
        find_by(get(diagnosis_api(diagnosis, get_string(experiment, "api")), "drivers"), "library",
                subject);
    return fix_by_unregistering(diagnosis, finding, driver);
}

static void add_what_was_seen(json_t *fix, const json_t *experiment)
{
    bool has_gpu = find_by(get(experiment, "devices"), "type", "gpu") != NULL;
    bool passed = false;
    AUTO_STRINGS struct strings names = {0};
    FOR_EACH (device, get(experiment, "devices")) {
        if (has_gpu && !string_is(device, "type", "gpu"))
            continue;
        strings_add_unique(&names, get_string(device, "name"));
        passed |= get_flag(device, "passed");
    }
    AUTO_FREE char *joined = strings_join(&names, ", ");
    if (!names.count || (!passed && !find_by(get(experiment, "met"), "kind", "card") &&
                         find_by(get(experiment, "met"), "kind", "loads")))
        append(fix, "seen", json_string("The app's libraries then load."));
    else
        append(fix, "seen",
               json_sprintf("%s then %s %s.", api_title(get_string(experiment, "api")),
                            passed ? "computes right results on" : "lists", joined));
    if (get_flag(experiment, "out_of_time"))
        append(fix, "seen", json_string("The search ran out of time, so removing less may do."));
}

void fix_from_experiment(const struct diagnosis *diagnosis, json_t *finding,
                         const json_t *experiment)
{
    size_t rank = experiment_rank(experiment);
    if (rank == COUNT_OF(kinds))
        return;
    const char *subject = get_string(experiment, "subject");
    bool names_a_file = string_is(experiment, "kind", "add-folder") ||
                        string_is(experiment, "kind", "hide") ||
                        string_is(experiment, "kind", "keep-only");
    AUTO_FREE char *text = format("%s%s%s", kinds[rank].before,
                                  names_a_file ? base_name(subject) : subject, kinds[rank].after);
    json_auto_t *fix = json_incref(add_fix(diagnosis, finding, experiment, text));
    if (!fix)
        return;
    bool worked = string_is(experiment, "outcome", "worked");
    set_string(fix, "tried", worked ? "worked" : "failed");
    if (worked)
        add_what_was_seen(fix, experiment);
    if (worked && get_flag(experiment, "lists_only"))
        set_flag(fix, "lifts_mask", true);

    json_t *fixes = get(finding, "fixes");
    json_array_remove(fixes, json_array_size(fixes) - 1);
    for (size_t i = json_array_size(fixes); i-- > 0;) {
        json_t *earlier = json_array_get(fixes, i);
        if (string_is(earlier, "command", get_string(fix, "command")) &&
            string_is(earlier, "tried", "worked")) {
            json_array_extend(get(earlier, "seen"), get(fix, "seen"));
            return;
        }
        if (string_is(earlier, "command", get_string(fix, "command")) ||
            (worked && !has(earlier, "command")))
            json_array_remove(fixes, i);
    }
    size_t place = 0;
    while (place < json_array_size(fixes) &&
           (!worked || string_is(json_array_get(fixes, place), "tried", "worked")))
        place++;
    json_array_insert(fixes, place, fix);
}
