/* Making an OpenCL loader load just the drivers that we choose, and the experiments that do so. */
#include <string.h>

#include "base/path_list.h"
#include "linker/library_search.h"
#include "os/environment.h"
#include "os/files.h"
#include "os/output.h"
#include "probes/common/proposals.h"
#include "probes/opencl/opencl.h"

#define SYSTEM_VENDORS "/etc/OpenCL/vendors/"

static bool is_khronos(const json_t *facts)
{
    return string_is(facts, "loader.kind", "Khronos");
}

/* The final slash is for old loaders that add none. */
static json_t *choose_by_folder(const struct strings *libraries, const char *folder)
{
    for (size_t i = 0; i < libraries->count; i++) {
        AUTO_FREE char *path = format("%s/%zu.icd", folder, i);
        if (!os_replace_file(path, libraries->items[i], strlen(libraries->items[i])))
            return NULL;
    }
    json_t *changes = json_object();
    set_format(changes, "OCL_ICD_VENDORS", "%s/", folder);
    return changes;
}

static struct strings libraries_of(const json_t *drivers)
{
    struct strings libraries = {0};
    FOR_EACH (driver, drivers)
        strings_add(&libraries, get_string(driver, "library"));
    return libraries;
}

/* ocl-icd takes one library in OCL_ICD_VENDORS, and several only through a folder. Khronos's loader
 * finds no folder of that name, and takes the libraries from OCL_ICD_FILENAMES. */
json_t *opencl_restrict_to(const json_t *facts, const json_t *drivers, const char *folder)
{
    AUTO_STRINGS struct strings libraries = libraries_of(drivers);
    AUTO_FREE char *list = strings_join(&libraries, ":");
    if (is_khronos(facts))
        return json_pack("{ss ss}", "OCL_ICD_VENDORS", "/nonexistent/", "OCL_ICD_FILENAMES", list);
    if (libraries.count == 1)
        return json_pack("{ss}", "OCL_ICD_VENDORS", list);
    return folder ? choose_by_folder(&libraries, folder) : NULL;
}

static bool is_registered(const json_t *facts, const char *path)
{
    AUTO_FREE char *real = os_real_path(path);
    return real && find_by(get(facts, "drivers"), "path", real);
}

static void add_if_unregistered(struct strings *found, const json_t *facts, const char *library)
{
    AUTO_FREE char *path = library_find(library, NULL, NULL);
    if (path && !is_registered(facts, path))
        strings_add_unique(found, library);
}

static struct strings unregistered_drivers(const json_t *facts)
{
    static const char *const names[] = {"libnvidia-opencl.so.1",
                                        "intel-opencl/libigdrcl.so",
                                        "intel-opencl/libigdrcl_legacy1.so",
                                        "libamdocl64.so",
                                        "libpocl.so.2",
                                        "libintelocl.so"};
    struct strings found = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        size_t before = found.count;
        AUTO_STRINGS struct strings elsewhere = library_elsewhere(names[i]);
        if (!strchr(names[i], '/'))
            add_if_unregistered(&found, facts, names[i]);
        if (found.count == before && elsewhere.count &&
            !find_by(get(facts, "drivers"), "library", names[i]))
            add_if_unregistered(&found, facts, elsewhere.items[0]);
    }
    /* A vendor file saved with a carriage return or a byte-order mark names no library, but nearly.
     */
    FOR_EACH (driver, get(facts, "drivers")) {
        const char *library = get_string(driver, "library");
        AUTO_FREE char *cleaned =
            trim(must_copy(library + (starts_with(library, "\xEF\xBB\xBF") ? 3 : 0)));
        if (!has(driver, "path"))
            add_if_unregistered(&found, facts, cleaned);
    }
    AUTO_STRINGS struct strings ignored =
        strings_split(environment_get(NULL, "OCL_ICD_FILENAMES"), ":");
    FOR_EACH_STRING (library, ignored)
        add_if_unregistered(&found, facts, library);
    return found;
}

/* A vendor folder with one more file stands in for the change to /etc that doctor may not make. */
static json_t *with_vendor_file(struct proposals *proposals, const json_t *facts,
                                const char *library)
{
    AUTO_STRINGS struct strings libraries = libraries_of(get(facts, "drivers"));
    AUTO_FREE char *folder = proposals_new_folder(proposals);
    strings_add(&libraries, library);
    return folder ? choose_by_folder(&libraries, folder) : NULL;
}

static void propose_registering(struct proposals *proposals, const json_t *facts,
                                const char *library)
{
    json_t *changes = json_object();
    if (is_khronos(facts))
        set_path_list(changes, "OCL_ICD_FILENAMES", environment_get(NULL, "OCL_ICD_FILENAMES"),
                      library);
    else
        set_string(changes, "OCL_ICD_VENDORS", library);
    propose(proposals, "register", library, changes);
    propose(proposals, "vendor-file", library, with_vendor_file(proposals, facts, library));
}

/* A program's run path can give it another loader than doctor's, and that one may miss a GPU. */
static void propose_for_other_loader(struct proposals *proposals, const json_t *facts,
                                     const char *loader)
{
    json_auto_t *under_it = environment_preferring(loader);
    json_auto_t *other = opencl_discover(under_it);
    FOR_EACH (device, get(facts, "devices")) {
        const json_t *driver =
            find_by(get(facts, "drivers"), "library", get_string(device, "driver"));
        if (!string_is(device, "type", "gpu") || !driver ||
            is_registered(other, get_string(driver, "path")))
            continue;
        json_t *mended = with_vendor_file(proposals, other, get_string(driver, "library"));
        if (mended)
            json_object_update(mended, under_it);
        propose_survey(proposals, "under-loader", loader, json_incref(under_it));
        propose_survey(proposals, "vendor-file-under-loader", get_string(driver, "library"),
                       mended);
    }
}

void opencl_propose(struct proposals *proposals, const json_t *facts)
{
    FOR_EACH (loader, get(facts, "loader.copies"))
        if (!same(string_of(loader), get_string(facts, "loader.path")) &&
            string_is(facts, "loader.kind", "Khronos"))
            propose_for_other_loader(proposals, facts, string_of(loader));
    if (!proposals_have_goals(proposals) || !has(facts, "loader.path"))
        return;
    const char *chosen = environment_get(NULL, "OCL_ICD_VENDORS");
    if (chosen && is_khronos(facts) && !ends_with(chosen, "/") && os_is_folder(chosen)) {
        AUTO_FREE char *with_slash = format("%s/", chosen);
        propose(proposals, "vendor-folder", with_slash,
                json_pack("{so}", "OCL_ICD_VENDORS", new_string(with_slash)));
    }
    AUTO_STRINGS struct strings system_files = os_glob(SYSTEM_VENDORS "*.icd");
    if (system_files.count &&
        !starts_with(SYSTEM_VENDORS, get_string(facts, "loader.vendor_folder")))
        propose(proposals, "vendor-folder", SYSTEM_VENDORS,
                json_pack("{ss}", "OCL_ICD_VENDORS", SYSTEM_VENDORS));
    /* A driver that the system's folder names is hidden, and not unregistered. */
    json_auto_t *system_only =
        json_pack("{ss sn}", "OCL_ICD_VENDORS", SYSTEM_VENDORS, "OCL_ICD_FILENAMES");
    json_auto_t *system = opencl_discover(system_only);
    AUTO_STRINGS struct strings libraries = unregistered_drivers(facts);
    FOR_EACH_STRING (library, libraries) {
        AUTO_FREE char *path = library_find(library, NULL, NULL);
        if (proposals_want_driver(proposals, library) && !is_registered(system, path))
            propose_registering(proposals, facts, library);
    }
}
