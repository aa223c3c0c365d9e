/* The manifests through which the Vulkan loader finds drivers and implicit layers. */
#include <string.h>

#include "base/path_list.h"
#include "base/platform.h"
#include "linker/library_search.h"
#include "os/environment.h"
#include "os/files.h"
#include "probes/common/proposals.h"
#include "probes/compute/discovery.h"
#include "probes/vulkan/manifests.h"
#include "probes/vulkan/vulkan.h"

#define LONGEST_MANIFEST ((size_t)1 << 20)

static void add_manifests_at(struct strings *manifests, const char *path)
{
    if (ends_with(path, ".json")) {
        strings_add_unique(manifests, path);
        return;
    }
    AUTO_STRINGS struct strings names = os_list_folder(path);
    FOR_EACH_STRING (name, names) {
        AUTO_FREE char *manifest = format("%s/%s", path, name);
        if (ends_with(name, ".json"))
            strings_add_unique(manifests, manifest);
    }
}

void manifests_add_listed(struct strings *manifests, const char *list, const char *suffix)
{
    AUTO_FREE char *portable = portable_spelling(list ? list : "");
    AUTO_STRINGS struct strings entries = strings_split(portable, LIST_SEPARATOR);
    FOR_EACH_STRING (entry, entries) {
        AUTO_FREE char *path = format("%s%s", entry, suffix);
        add_manifests_at(manifests, path);
    }
}

static json_t *read_manifest(const char *path)
{
    AUTO_FREE char *text = os_read_file(path, LONGEST_MANIFEST, NULL);
    return text ? json_loads(text + (starts_with(text, "\xEF\xBB\xBF") ? 3 : 0),
                             JSON_DISABLE_EOF_CHECK, NULL)
                : NULL;
}

/* A relative path counts from the manifest. */
static char *library_of(const json_t *entry, const char *manifest)
{
    AUTO_FREE char *library = portable_spelling(get_string(entry, "library_path"));
    AUTO_FREE char *folder = folder_of(manifest);
    return strchr(library, '/') && !is_absolute_path(library) ? format("%s/%s", folder, library)
                                                              : must_copy(library);
}

static void add_driver(json_t *facts, const char *manifest, const json_t *environment)
{
    json_auto_t *contents = read_manifest(manifest);
    AUTO_FREE char *library = library_of(get(contents, "ICD"), manifest);
    AUTO_FREE char *native = *library ? library_find(library, NULL, environment) : NULL;
    /* Manifests for 32-bit programs stand beside the others. */
    bool is_foreign =
        string_is(contents, "ICD.library_arch", "32") || (!native && os_exists(library));
    if (!*library)
        discovery_add_unusable(facts, manifest,
                               os_exists(manifest) ? "it is not a driver's manifest"
                                                   : "it does not exist");
    else if (!is_foreign)
        discovery_add_driver(facts, library, manifest, environment);
}

static bool is_switched_by(const json_t *variables, const json_t *environment, bool by_value)
{
    FOR_EACH_MEMBER (name, value, variables) {
        const char *actual = environment_get(environment, name);
        if (actual && (!by_value || same(actual, string_of(value))))
            return true;
    }
    return false;
}

static void add_layer(json_t *facts, const json_t *layer, const char *manifest,
                      const json_t *environment)
{
    const json_t *enable = get(layer, "enable_environment");
    if (!has(layer, "name") ||
        is_switched_by(get(layer, "disable_environment"), environment, false) ||
        (enable && !is_switched_by(enable, environment, true)))
        return;
    json_t *listed = append(facts, "implicit_layers", json_object());
    AUTO_FREE char *library = library_of(layer, manifest);
    set_string(listed, "name", get_string(layer, "name"));
    set_string(listed, "library", library);
    set_string(listed, "source", manifest);
    const char *variable =
        json_object_iter_key(json_object_iter(get(layer, "disable_environment")));
    set_string(listed, "disabled_by", variable);
}

json_t *vulkan_discover(const json_t *environment)
{
    json_t *facts = discovery_new(VULKAN_LOADER, environment);
    const char *chosen = environment_get(environment, "VK_DRIVER_FILES");
    chosen = chosen ? chosen : environment_get(environment, "VK_ICD_FILENAMES");
    AUTO_STRINGS struct strings drivers = {0};
    if (manifests_can_be_chosen())
        manifests_add_listed(
            &drivers, chosen ? chosen : environment_get(environment, "VK_ADD_DRIVER_FILES"), "");
    if (!chosen || !manifests_can_be_chosen())
        manifests_add_installed(&drivers, MANIFESTS_OF_DRIVERS, environment);
    FOR_EACH_STRING (manifest, drivers)
        add_driver(facts, manifest, environment);

    AUTO_STRINGS struct strings layers = {0};
    manifests_add_installed(&layers, MANIFESTS_OF_IMPLICIT_LAYERS, environment);
    FOR_EACH_STRING (manifest, layers) {
        json_auto_t *contents = read_manifest(manifest);
        add_layer(facts, get(contents, "layer"), manifest, environment);
        FOR_EACH (layer, get(contents, "layers"))
            add_layer(facts, layer, manifest, environment);
    }
    return facts;
}

/* Loaders before 1.3.207 know only the older variable, and later ones prefer the newer. */
static json_t *choose_manifests(const json_t *drivers, const char *extra)
{
    AUTO_TEXT struct text list = {0};
    FOR_EACH (driver, drivers)
        text_add_item(&list, LIST_SEPARATOR, "%s", get_string(driver, "source"));
    if (extra)
        text_add_item(&list, LIST_SEPARATOR, "%s", extra);
    AUTO_FREE char *native = native_spelling(text_view(&list));
    return json_pack(
        "{so}", environment_get(NULL, "VK_DRIVER_FILES") ? "VK_DRIVER_FILES" : "VK_ICD_FILENAMES",
        new_string(native));
}

json_t *vulkan_restrict_to(const json_t *facts, const json_t *drivers, const char *folder)
{
    (void)facts, (void)folder;
    return manifests_can_be_chosen() ? choose_manifests(drivers, NULL) : NULL;
}

static void propose_unregistered(struct proposals *proposals, const json_t *facts)
{
    static const char *const patterns[] = {
        "/usr/local/nvidia/share/vulkan/icd.d/*.json", "/opt/*/share/vulkan/icd.d/*.json",
        "/opt/*/etc/vulkan/icd.d/*.json", "/run/opengl-driver/share/vulkan/icd.d/*.json",
        "/usr/share/vulkan/icd.d/*.json"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        AUTO_STRINGS struct strings manifests = os_glob(patterns[i]);
        FOR_EACH_STRING (manifest, manifests) {
            json_auto_t *contents = read_manifest(manifest);
            AUTO_FREE char *library = library_of(get(contents, "ICD"), manifest);
            if (!find_by(get(facts, "drivers"), "library", library) &&
                proposals_want_driver(proposals, library))
                propose(proposals, "register", manifest,
                        choose_manifests(get(facts, "drivers"), manifest));
        }
    }
}

void vulkan_propose(struct proposals *proposals, const json_t *facts)
{
    if (!ON_WINDOWS)
        propose_unregistered(proposals, facts);
    FOR_EACH (layer, get(facts, "implicit_layers"))
        if (proposals_are_urgent(proposals) && has(layer, "disabled_by"))
            propose(proposals, "disable-layer", get_string(layer, "name"),
                    json_pack("{ss}", get_string(layer, "disabled_by"), "1"));
}
