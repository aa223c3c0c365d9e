#include "experiment/proposals.h"

#include <string.h>

#include "base/path_list.h"
#include "base/platform.h"
#include "base/text_set.h"
#include "base/variables.h"
#include "base/vendors.h"
#include "experiment/caches.h"
#include "os/environment.h"
#include "os/files.h"
#include "os/library_search.h"
#include "os/output.h"
#include "probes/probe.h"
#include "report/outcome.h"

#define MOST_FOLDERS 6
#define MOST_OF_A_KIND 12

static bool has_room_for(const struct proposals *proposals, const char *kind)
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
    if (!is_new || !has_room_for(proposals, kind)) {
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
    const char *rest = environment_get(NULL, LIBRARY_PATH);
    json_t *changes = json_object();
    set_format(changes, LIBRARY_PATH, "%s%s%s", folder, rest && *rest ? LIST_SEPARATOR : "",
               rest ? rest : "");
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
    const char *path = environment_get(changes, LIBRARY_PATH);
    set_format(changes, LIBRARY_PATH, "%s%s%s", path ? path : "",
               path && *path ? LIST_SEPARATOR : "", folder);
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

static void propose_unsetting(struct proposals *proposals, const char *api, bool has_driver)
{
    json_auto_t *all_masks = json_object();
    AUTO_STRINGS struct strings names = environment_names();
    FOR_EACH_STRING (name, names) {
        const struct known_variable *known = known_variable(name);
        if (!known || !contains_word(known->apis, api) ||
            (known->role == VARIABLE_MASK && !has_driver))
            continue;
        (known->role == VARIABLE_MASK ? propose_listing : propose)(proposals, "unset", name,
                                                                   json_pack("{sn}", name));
        if (known->role == VARIABLE_MASK)
            set(all_masks, name, json_null());
    }
    if (json_object_size(all_masks) > 1)
        propose_listing(proposals, "unset", json_object_iter_key(json_object_iter(all_masks)),
                        json_incref(all_masks));
}

static bool holds_loader(const json_t *facts, const char *folder)
{
    AUTO_FREE char *path = format("%s/%s", folder, get_string(facts, "loader.name"));
    return !is_system_folder(folder) && os_is_regular_file(path);
}

/* PATH is long, and mostly about other things. The search of the environment covers the rest of it.
 */
static void propose_dropping_entries(struct proposals *proposals, const json_t *facts,
                                     const char *variable)
{
    AUTO_STRINGS struct strings entries =
        strings_split(environment_get(NULL, variable), LIST_SEPARATOR);
    strings_drop_repeats(&entries);
    FOR_EACH_STRING (entry, entries) {
        if (!proposals_have_goals(proposals) || !has_room_for(proposals, "drop-entry"))
            return;
        AUTO_STRINGS struct strings just_this = {0};
        strings_add(&just_this, entry);
        if (!ON_WINDOWS || holds_loader(facts, entry))
            propose(proposals, "drop-entry", entry,
                    environment_without_entries(variable, &just_this));
    }
}

static bool lacks_cxx_version(const char *error)
{
    return contains(error, "GLIBCXX_") || contains(error, "CXXABI_");
}

/* The copy that a driver brings along is new enough for it, and serves the others too. */
void propose_cxx_runtimes(struct proposals *proposals, const char *needer)
{
    AUTO_STRINGS struct strings copies = library_copies("libstdc++.so.6", needer, NULL);
    AUTO_STRINGS struct strings elsewhere = library_elsewhere("libstdc++.so.6");
    FOR_EACH_STRING (copy, elsewhere)
        strings_add_unique(&copies, copy);
    const char *rest = environment_get(NULL, "LD_PRELOAD");
    FOR_EACH_STRING (copy, copies) {
        json_t *changes = json_object();
        set_format(changes, "LD_PRELOAD", "%s%s%s", copy, rest && *rest ? LIST_SEPARATOR : "",
                   rest ? rest : "");
        propose(proposals, "preload", copy, changes);
    }
}

static bool propose_for_load_errors(struct proposals *proposals, const json_t *facts)
{
    bool any = has(facts, "listing.result.loader.error") && has(facts, "loader.path");
    if (!has(facts, "loader.path") || has(facts, "loader.unmet_needs"))
        propose_folder_of(proposals, get_string(facts, "loader.name"));
    FOR_EACH (adapter, get(facts, "adapters"))
        if (has(adapter, "unmet_needs"))
            propose_folder_of(proposals, get_string(adapter, "path"));
    FOR_EACH (driver, get(facts, "drivers")) {
        const char *error = driver_load_error(facts, driver);
        any |= *error != '\0';
        if (!has(driver, "path") || has(driver, "unmet_needs"))
            propose_folder_of(proposals, get_string(driver, "library"));
        if (lacks_cxx_version(error) ||
            lacks_cxx_version(get_string(driver, "in_company.result.driver_error")))
            propose_cxx_runtimes(proposals, get_string(driver, "path"));
    }
    return any;
}

static bool fails_only_some_checks(const json_t *device)
{
    FOR_EACH (check, get(device, "checks"))
        if (check_passed(check))
            return device_failed_check(device) != NULL;
    return false;
}

static bool suffers_from_company(const json_t *facts)
{
    FOR_EACH (device, get(facts, "devices"))
        if (!get_flag(device, "as_given") || fails_only_some_checks(device))
            return true;
    return run_died(get(facts, "listing"));
}

static void propose_hiding_drivers(struct proposals *proposals, const struct api_probe *api,
                                   const json_t *facts)
{
    const json_t *drivers = get(facts, "drivers");
    if (!api->restrict_to || json_array_size(drivers) < 2 || !suffers_from_company(facts))
        return;
    bool has_culprit = false;
    FOR_EACH (driver, drivers)
        has_culprit |= run_died(get(driver, "listing"));
    FOR_EACH (driver, drivers) {
        const char *library = get_string(driver, "library");
        json_auto_t *others = json_copy((json_t *)drivers);
        json_auto_t *only = json_pack("[O]", driver);
        json_array_remove(others, driver_index);
        AUTO_FREE char *folder = proposals_new_folder(proposals);
        if (!has_culprit || run_died(get(driver, "listing")))
            propose(proposals, "hide", library, api->restrict_to(facts, others, folder));
        if (!run_died(get(driver, "listing")) && find_by(get(facts, "devices"), "driver", library))
            propose(proposals, "keep-only", library, api->restrict_to(facts, only, NULL));
    }
}

/* Where one of several cards spoils the list, a mask can leave the others. */
static void propose_masks(struct proposals *proposals, const json_t *facts)
{
    static const char *const masks[][3] = {{"cuda", VENDOR_NVIDIA, "CUDA_VISIBLE_DEVICES"},
                                           {"hip", VENDOR_AMD, "HIP_VISIBLE_DEVICES"},
                                           {"level_zero", VENDOR_INTEL, "ZE_AFFINITY_MASK"}};
    for (size_t i = 0; i < COUNT_OF(masks); i++) {
        size_t cards = 0;
        FOR_EACH (goal, proposals->goals)
            cards += string_is(goal, "vendor_id", masks[i][1]);
        if (cards < 2 || !string_is(facts, "api", masks[i][0]) ||
            environment_get(NULL, masks[i][2]) || get_count(facts, "devices"))
            continue;
        for (size_t card = 0; card < cards; card++)
            propose(proposals, "mask", masks[i][2],
                    json_pack("{so}", masks[i][2], json_sprintf("%u", (unsigned)card)));
    }
}

static void propose_intel_stop_gap(struct proposals *proposals, const json_t *facts)
{
    FOR_EACH (driver, get(facts, "drivers"))
        if (driver_is_makers_own(get_string(driver, "library"), VENDOR_INTEL) &&
            !string_is(facts, "api", "vulkan") &&
            find_by(proposals->goals, "vendor_id", VENDOR_INTEL))
            propose(proposals, "stop-gap", "OverrideGpuAddressSpace",
                    json_pack("{ss ss}", "NEOReadDebugKeys", "1", "OverrideGpuAddressSpace", "48"));
}

void proposals_gather(struct proposals *proposals, const struct api_probe *api, const json_t *facts)
{
    propose_unsetting(proposals, api->id, get_count(facts, "drivers") > 0);
    propose_writable_caches(proposals);
    bool has_load_error = propose_for_load_errors(proposals, facts);
    if (api->propose)
        api->propose(proposals, facts);
    bool has_choice = get_count(facts, "loader.copies") > 1;
    if (has_load_error || (proposals_are_urgent(proposals) && has(facts, "loader.path")) ||
        has_choice) {
        propose_dropping_entries(proposals, facts, "LD_PRELOAD");
        propose_dropping_entries(proposals, facts, LIBRARY_PATH);
    }
    bool can_be_displaced = !is_system_folder(get_string(facts, "loader.path"));
    for (size_t i = 1; can_be_displaced && i < get_count(facts, "loader.copies"); i++) {
        const char *copy = string_of(json_array_get(get(facts, "loader.copies"), i));
        propose(proposals, "other-loader", copy, environment_preferring(copy));
    }
    propose_hiding_drivers(proposals, api, facts);
    if (proposals_are_urgent(proposals) && has(facts, "loader.path")) {
        propose_masks(proposals, facts);
        if (!ON_WINDOWS)
            propose_intel_stop_gap(proposals, facts);
    }
}
