#include "probes/app/path_fix.h"

#include "base/path_list.h"
#include "base/platform.h"
#include "os/environment.h"
#include "os/files.h"
#include "probes/app/app.h"
#include "probes/common/proposals.h"

#define MOST_ADDED_FOLDERS 12

/* Appending leaves the entries that are there in charge. */
static json_t *path_with(const struct strings *folders, const char *left_out)
{
    const char *inherited = environment_get(NULL, LIBRARY_PATH);
    AUTO_TEXT struct text path = {0};
    text_add(&path, inherited ? inherited : "");
    FOR_EACH_STRING (folder, *folders) {
        AUTO_FREE char *entry = native_spelling(folder);
        if (folder != left_out)
            text_add_item(&path, LIST_SEPARATOR, "%s", entry);
    }
    return json_pack("{so}", LIBRARY_PATH, new_string(text_view(&path)));
}

/* The first library that the host or this plugin lacks. One that is opened by name counts only if
 * it is installed, since the rest works without it. */
static const json_t *first_lack(const json_t *environment, const char *backend)
{
    static const char *const lists[] = {"problems", "hazards"};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH (problem, get(app_layout(environment), lists[i])) {
            bool is_absence =
                string_is(problem, "kind", "missing") || string_is(problem, "kind", "architecture");
            if ((has(problem, "found_in") || (is_absence && i == 0)) &&
                (!has(problem, "backend") || (backend && string_is(problem, "backend", backend))))
                return problem;
        }
    return NULL;
}

static void drop_needless(struct strings *folders, const char *backend)
{
    for (size_t i = 0; i < folders->count && folders->count > 1;) {
        json_auto_t *without = path_with(folders, folders->items[i]);
        if (first_lack(without, backend)) {
            i++;
            continue;
        }
        struct strings kept = {0};
        FOR_EACH_STRING (folder, *folders)
            if (folder != folders->items[i])
                strings_add(&kept, folder);
        strings_release(folders);
        *folders = kept;
    }
}

json_t *path_fix_for(const char *backend)
{
    AUTO_STRINGS struct strings folders = {0};
    for (const json_t *lack = first_lack(NULL, backend); lack;) {
        const char *folder = get_string(lack, "found_in");
        if (!*folder || contains(folder, LIST_SEPARATOR) || contains(folder, ";") ||
            strings_contain(&folders, folder) || folders.count == MOST_ADDED_FOLDERS)
            return NULL;
        strings_add(&folders, folder);
        json_auto_t *changes = path_with(&folders, NULL);
        lack = first_lack(changes, backend);
    }
    drop_needless(&folders, backend);
    return folders.count ? path_with(&folders, NULL) : NULL;
}

static void add_path_fixes(json_t *problems)
{
    FOR_EACH (problem, problems) {
        json_t *changes = has(problem, "found_in")
                              ? path_fix_for(json_string_value(get(problem, "backend")))
                              : NULL;
        if (changes)
            set(problem, "mended_by", changes);
    }
}

/* Leaves out the entries that name a shadowing library or its folder. */
static void drop_shadowing_entries(json_t *changes, const char *variable, const json_t *hazards)
{
    AUTO_STRINGS struct strings entries =
        strings_split(environment_get(NULL, variable), LIST_SEPARATOR);
    AUTO_STRINGS struct strings guilty = {0};
    FOR_EACH_STRING (entry, entries)
        FOR_EACH (hazard, hazards) {
            AUTO_FREE char *inside = format("%s/%s", entry, get_string(hazard, "name"));
            if (has(hazard, "own") && (os_same_contents(entry, get_string(hazard, "path")) ||
                                       os_same_contents(inside, get_string(hazard, "path"))))
                strings_add_unique(&guilty, entry);
        }
    if (guilty.count)
        json_object_update_new(changes, environment_without_entries(variable, &guilty));
}

static bool is_cured(const json_t *changes)
{
    const json_t *layout = app_layout(changes);
    return !find_by(get(layout, "hazards"), "kind", "shadowed") &&
           !find_by(get(layout, "problems"), "kind", "missing");
}

/* The other build's folder may also supply something that the app needs, and then has to stay. */
static void add_cure(json_t *hazards)
{
    json_t *shadowed = find_by(hazards, "kind", "shadowed");
    if (!shadowed)
        return;
    json_auto_t *changes = json_object();
    if (!ON_WINDOWS)
        drop_shadowing_entries(changes, "LD_PRELOAD", hazards);
    drop_shadowing_entries(changes, LIBRARY_PATH, hazards);
    if (!is_cured(changes)) {
        json_object_update_new(changes, environment_preferring(get_string(shadowed, "own")));
    }
    if (!find_by(get(app_layout(changes), "hazards"), "kind", "shadowed"))
        set(shadowed, "cured_by", json_incref(changes));
}

void path_fix_describe(json_t *facts)
{
    add_path_fixes(get(facts, "problems"));
    add_path_fixes(get(facts, "hazards"));
    add_cure(get(facts, "hazards"));
}
