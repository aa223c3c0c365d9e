#include "probes/common/proposals.h"

#include <string.h>

#include "base/path_list.h"
#include "base/platform.h"
#include "base/text_set.h"
#include "base/vendors.h"
#include "linker/library_search.h"
#include "os/environment.h"
#include "os/files.h"
#include "os/output.h"

#define MOST_FOLDERS 6
#define MOST_OF_A_KIND 12

bool proposals_have_room_for(const struct proposals *proposals, const char *kind)
{
    size_t of_this_kind = 0;
    FOR_EACH (earlier, proposals->list)
        of_this_kind += string_is(earlier, "kind", kind);
    return of_this_kind < MOST_OF_A_KIND;
}

static json_t *add_proposal(struct proposals *proposals, const char *kind, const char *subject,
                            json_t *changes)
{
    bool is_new = changes != NULL;
    FOR_EACH (earlier, proposals->list)
        is_new &= !json_equal(get(earlier, "environment"), changes);
    if (!is_new || !proposals_have_room_for(proposals, kind)) {
        json_decref(changes);
        return NULL;
    }
    json_t *proposal = json_pack("{ss so so}", "kind", kind, "subject", new_string(subject),
                                 "environment", changes);
    json_array_append_new(proposals->list, proposal);
    return proposal;
}

void propose(struct proposals *proposals, const char *kind, const char *subject, json_t *changes)
{
    if (proposals_have_goals(proposals))
        add_proposal(proposals, kind, subject, changes);
    else
        json_decref(changes);
}

void propose_listing(struct proposals *proposals, const char *kind, const char *subject,
                     json_t *changes)
{
    size_t before = json_array_size(proposals->list);
    propose(proposals, kind, subject, changes);
    set_flag(json_array_get(proposals->list, before), "lists_only", true);
}

void propose_survey(struct proposals *proposals, const char *kind, const char *subject,
                    json_t *changes)
{
    set_flag(add_proposal(proposals, kind, subject, changes), "unconditional", true);
}

bool proposals_have_goals(const struct proposals *proposals)
{
    return json_array_size(proposals->goals) > 0;
}

bool proposals_are_urgent(const struct proposals *proposals)
{
    FOR_EACH (goal, proposals->goals)
        if (get_flag(goal, "urgent"))
            return true;
    return false;
}

bool proposals_want_driver(const struct proposals *proposals, const char *library)
{
    const char *vendors = vendors_of_driver(library);
    FOR_EACH (goal, proposals->goals) {
        bool wants_anything = string_is(goal, "kind", "more") && get_flag(goal, "urgent");
        if (!vendors || contains(get_string(goal, "library"), library) ||
            contains_word(vendors, get_string(goal, "vendor_id")) ||
            (wants_anything && (!*vendors || !get_flag(proposals->report, "facts.pci.visible") ||
                                get_flag(proposals->report, "facts.system.wsl2"))))
            return true;
    }
    return false;
}

char *proposals_new_folder(const struct proposals *proposals)
{
    return proposals->scratch ? os_make_folder_in(proposals->scratch) : NULL;
}

static char *entry_for(const char *library)
{
    AUTO_FREE char *folder = folder_of(library);
    return native_spelling(folder);
}

bool is_system_folder(const char *folder)
{
    const char *root = ON_WINDOWS ? environment_get(NULL, "SYSTEMROOT") : NULL;
    AUTO_FREE char *real_root = root ? os_real_path(root) : NULL;
    AUTO_FREE char *real = real_root ? os_real_path(folder) : NULL;
    return real && starts_with(real, real_root) && strchr("/", real[strlen(real_root)]);
}

json_t *environment_preferring(const char *library)
{
    AUTO_FREE char *folder = entry_for(library);
    json_t *changes = json_object();
    set_path_list(changes, LIBRARY_PATH, folder, environment_get(NULL, LIBRARY_PATH));
    return changes;
}

json_t *environment_without_entries(const char *variable, const struct strings *entries)
{
    AUTO_STRINGS struct strings all =
        strings_split(environment_get(NULL, variable), LIST_SEPARATOR);
    AUTO_TEXT struct text kept = {0};
    json_auto_t *unwanted = new_text_set(entries);
    FOR_EACH_STRING (entry, all)
        if (!json_object_get(unwanted, entry))
            text_add_item(&kept, LIST_SEPARATOR, "%s", entry);
    return json_pack("{so}", variable, kept.length ? new_string(text_view(&kept)) : json_null());
}

/* Appending shadows nothing that is found already. */
static bool append_folder_of(json_t *changes, const char *name)
{
    AUTO_STRINGS struct strings places = library_elsewhere(name);
    if (!places.count)
        return false;
    AUTO_FREE char *folder = entry_for(places.items[0]);
    set_path_list(changes, LIBRARY_PATH, environment_get(changes, LIBRARY_PATH), folder);
    return true;
}

void propose_folder_of(struct proposals *proposals, const char *library)
{
    json_auto_t *changes = json_object();
    for (int added = 0; added < MOST_FOLDERS && proposals_have_goals(proposals); added++) {
        AUTO_FREE char *path = library_find(library, NULL, changes);
        json_auto_t *unmet = path ? library_unmet_needs(path, changes) : NULL;
        if (path && !json_array_size(unmet)) {
            propose(proposals, "add-folder", library, added ? json_incref(changes) : NULL);
            return;
        }
        if (!append_folder_of(changes,
                              path ? get_string(json_array_get(unmet, 0), "name") : library))
            return;
    }
}

/* The copy that a driver brings along is new enough for it, and serves the others too. */
void propose_cxx_runtimes(struct proposals *proposals, const char *needer)
{
    AUTO_STRINGS struct strings copies = library_copies("libstdc++.so.6", needer, NULL);
    AUTO_STRINGS struct strings elsewhere = library_elsewhere("libstdc++.so.6");
    strings_merge(&copies, &elsewhere);
    FOR_EACH_STRING (copy, copies) {
        json_t *changes = json_object();
        set_path_list(changes, "LD_PRELOAD", copy, environment_get(NULL, "LD_PRELOAD"));
        propose(proposals, "preload", copy, changes);
    }
}
