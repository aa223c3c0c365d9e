/* Which drivers the OpenCL loader at hand would load. The two loaders in use, ocl-icd and
 * Khronos's, share a file name but read different variables. */
#include <ctype.h>
#include <string.h>

#include "os/environment.h"
#include "os/files.h"
#include "probes/compute/discovery.h"
#include "probes/opencl/opencl.h"

#define SYSTEM_VENDORS "/etc/OpenCL/vendors"
#define LONGEST_VENDOR_FILE 4096

struct search {
    json_t *facts;
    const json_t *environment;
    bool is_ocl_icd;
};

/* conda's loader looks under its own prefix, which is written into the file. */
static char *built_in_folder(const char *loader)
{
    AUTO_UNMAP struct mapped_file file = os_map_file(loader);
    const char *tail =
        file.bytes ? find_in_bytes(file.bytes, file.length, "/OpenCL/vendors") : NULL;
    const char *start = tail;
    while (start && start > file.bytes && !iscntrl((unsigned char)start[-1]))
        start--;
    start = start ? memchr(start, '/', (size_t)(tail - start)) : NULL;
    return start ? must_copy_bytes(start, (size_t)(tail - start) + strlen("/OpenCL/vendors"))
                 : must_copy(SYSTEM_VENDORS);
}

/* A carriage return stays in the name, as it does for both loaders. */
static void add_vendor_file(const struct search *search, const char *path)
{
    size_t length = 0;
    AUTO_FREE char *library = os_read_file(path, LONGEST_VENDOR_FILE + 1, &length);
    if (length > LONGEST_VENDOR_FILE) {
        discovery_add_unusable(search->facts, path, "it has more than 4 KiB");
        return;
    }
    if (library && search->is_ocl_icd)
        library[strcspn(library, "\n")] = '\0';
    else if (library && ends_with(library, "\n"))
        library[strlen(library) - 1] = '\0';
    if (library && *library)
        discovery_add_driver(search->facts, library, path, search->environment);
    else
        discovery_add_unusable(search->facts, path,
                               library ? "it names no library" : "it cannot be read");
}

static void add_vendor_folder(const struct search *search, const char *folder)
{
    set_string(search->facts, "vendor_folder", folder);
    AUTO_STRINGS struct strings names = os_list_folder(folder);
    FOR_EACH_STRING (name, names) {
        AUTO_FREE char *path = format("%s%s%s", folder, ends_with(folder, "/") ? "" : "/", name);
        if (ends_with(name, ".icd"))
            add_vendor_file(search, path);
    }
}

static const char *non_empty(const struct search *search, const char *variable)
{
    const char *value = environment_get(search->environment, variable);
    return value && *value ? value : NULL;
}

static void follow_ocl_icd(const struct search *search, const char *built_in)
{
    const char *folder = non_empty(search, "OPENCL_VENDOR_PATH");
    const char *chosen = non_empty(search, "OCL_ICD_VENDORS");
    folder = folder ? folder : built_in;
    if (!chosen || os_is_folder(chosen)) {
        add_vendor_folder(search, chosen ? chosen : folder);
    } else if (ends_with(chosen, ".icd")) {
        AUTO_FREE char *in_folder = format("%s/%s", folder, chosen);
        add_vendor_file(search, !strchr(chosen, '/') && os_exists(in_folder) ? in_folder : chosen);
    } else {
        discovery_add_driver(search->facts, chosen, "OCL_ICD_VENDORS", search->environment);
    }
}

static void follow_khronos(const struct search *search, const char *built_in)
{
    AUTO_STRINGS struct strings libraries =
        strings_split(non_empty(search, "OCL_ICD_FILENAMES"), ":");
    FOR_EACH_STRING (library, libraries)
        discovery_add_driver(search->facts, library, "OCL_ICD_FILENAMES", search->environment);
    const char *chosen = environment_get(search->environment, "OCL_ICD_VENDORS");
    /* Old releases, such as the one in CUDA's toolkit, put no slash between folder and file. */
    if (chosen && *chosen && !ends_with(chosen, "/") &&
        discovery_file_mentions(get_string(search->facts, "loader.path"), "/OpenCL/vendors/"))
        discovery_add_unusable(search->facts, chosen,
                               "this loader needs a slash at the end of OCL_ICD_VENDORS");
    else
        add_vendor_folder(search, chosen ? chosen : built_in);
}

json_t *opencl_discover(const json_t *environment)
{
    struct search search = {.facts = discovery_new(OPENCL_LOADER, environment),
                            .environment = environment};
    json_t *loader = get(search.facts, "loader");
    const char *path = get_string(loader, "path");
    AUTO_FREE char *built_in = built_in_folder(path);
    search.is_ocl_icd = !*path || discovery_file_mentions(path, "OCL_ICD_PLATFORM_SORT");
    if (*path) {
        set_string(loader, "kind", search.is_ocl_icd ? "ocl-icd" : "Khronos");
        set_string(loader, "vendor_folder", built_in);
    }
    (search.is_ocl_icd ? follow_ocl_icd : follow_khronos)(&search, built_in);
    return search.facts;
}
