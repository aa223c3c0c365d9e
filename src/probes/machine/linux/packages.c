/* The versions of the installed GPU packages, from dpkg, pacman or rpm. */
#include <fnmatch.h>
#include <string.h>

#include "os/command.h"
#include "os/files.h"
#include "probes/common/probe.h"
#include "probes/machine/linux/fields.h"

#define LONGEST_STATUS_FILE ((size_t)64 << 20)

static bool is_relevant(const char *name)
{
    static const char *const patterns[] = {
        "*opencl*",
        "OpenCL-ICD-Loader",
        "ocl-icd*",
        "pocl*",
        "libze*",
        "*level-zero*",
        "intel-compute-runtime*",
        "*igc*",
        "libigdfcl*",
        "libigdgmm*",
        "intel-gmmlib",
        "intel-graphics-compiler*",
        "intel-oneapi-*runtime*",
        "*vulkan*",
        "libnvidia-compute*",
        "nvidia-driver*",
        "nvidia-utils*",
        "libcuda1",
        "cuda-compat*",
        "xorg-x11-drv-nvidia-cuda*",
        "libamdhip64*",
        "hip-runtime-amd",
        "rocm-core",
        "rocm-hip",
        "linux-firmware*",
        "firmware-*graphics",
        "firmware-misc-nonfree",
        "*-gpu-firmware",
    };
    if (contains(name, "-dev") || contains(name, "-headers") || contains(name, "sigc"))
        return false;
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], name, 0) == 0)
            return true;
    return false;
}

static void add_from_dpkg(json_t *versions)
{
    AUTO_FREE char *status = os_read_file("/var/lib/dpkg/status", LONGEST_STATUS_FILE, NULL);
    for (char *stanza = status, *end = NULL; stanza; stanza = end ? end + 2 : NULL) {
        end = strstr(stanza, "\n\n");
        if (end)
            *end = '\0';
        AUTO_FREE char *name = field_of(stanza, "Package", ':');
        AUTO_FREE char *state = name && is_relevant(name) ? field_of(stanza, "Status", ':') : NULL;
        if (state && ends_with(state, " installed"))
            set_field(versions, name, stanza, "Version", ':');
    }
}

/* Each folder is named NAME-VERSION-RELEASE. */
static void add_from_pacman(json_t *versions)
{
    AUTO_STRINGS struct strings folders = os_list_folder("/var/lib/pacman/local");
    FOR_EACH_STRING (folder, folders) {
        const char *release = strrchr(folder, '-');
        const char *version = release ? memrchr(folder, '-', (size_t)(release - folder)) : NULL;
        AUTO_FREE char *name = version ? must_copy_bytes(folder, (size_t)(version - folder)) : NULL;
        if (name && is_relevant(name))
            set_string(versions, name, version + 1);
    }
}

static void take_rpm_line(const char *line, void *versions)
{
    AUTO_STRINGS struct strings words = strings_split(line, " ");
    if (words.count == 2 && is_relevant(words.items[0]))
        set_string(versions, words.items[0], words.items[1]);
}

/* Its database has had three formats, so rpm itself is asked. */
static void add_from_rpm(json_t *versions, const char *database)
{
    AUTO_FREE char *host_path = os_host_path(database);
    AUTO_STRINGS struct strings words =
        strings_split("/usr/bin/rpm -qa --nodigest --nosignature --qf", " ");
    strings_add(&words, "%{NAME} %{VERSION}-%{RELEASE}\\n");
    strings_add(&words, "--dbpath");
    strings_add(&words, host_path ? host_path : database);
    struct command query = {.words = &words, .take_line = take_rpm_line, .context = versions};
    struct child_end end;
    os_run_command(&query, &end);
}

/* Asking rpm about an empty folder would create a database in it. */
static const char *rpm_database(void)
{
    static const char *const folders[] = {"/usr/lib/sysimage/rpm", "/var/lib/rpm"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        AUTO_STRINGS struct strings files = os_list_folder(folders[i]);
        if (strings_contain(&files, "rpmdb.sqlite") || strings_contain(&files, "Packages") ||
            strings_contain(&files, "Packages.db"))
            return folders[i];
    }
    return NULL;
}

static json_t *collect(void)
{
    json_t *versions = json_object();
    add_from_dpkg(versions);
    add_from_pacman(versions);
    const char *database = rpm_database();
    if (database)
        add_from_rpm(versions, database);
    return versions;
}

const struct machine_probe packages_probe = {
    .id = "packages", .collect = collect, .may_block = true};
