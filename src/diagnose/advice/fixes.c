#include "diagnose/advice/fixes.h"

#include "base/shell.h"
#include "diagnose/advice/platform_fixes.h"
#include "diagnose/advice/windows_fixes.h"

enum family { DEBIAN, FEDORA, ARCH, OTHER };

struct packages {
    const char *names[OTHER];
};

static const struct packages software_packages[] = {
    [SOFTWARE_INTEL_OPENCL] = {{"ocl-icd-libopencl1 intel-opencl-icd", "ocl-icd intel-opencl",
                                "ocl-icd intel-compute-runtime"}},
    [SOFTWARE_INTEL_LEVEL_ZERO] = {{"libze1 libze-intel-gpu1", "oneapi-level-zero intel-level-zero",
                                    "level-zero-loader intel-compute-runtime"}},
    [SOFTWARE_INTEL_LEGACY] = {{"libze1 intel-level-zero-gpu-legacy1 intel-opencl-icd-legacy1"}},
    [SOFTWARE_INTEL_COMPILER] =
        {{"--reinstall intel-opencl-icd 'libigc[0-9]' 'libigdfcl[0-9]' libigdgmm12",
          "intel-igc-libs intel-gmmlib", "intel-graphics-compiler intel-gmmlib"}},
    [SOFTWARE_INTEL_VULKAN] = {{"libvulkan1 mesa-vulkan-drivers",
                                "vulkan-loader mesa-vulkan-drivers",
                                "vulkan-icd-loader vulkan-intel"}},
    [SOFTWARE_AMD_VULKAN] = {{"libvulkan1 mesa-vulkan-drivers", "vulkan-loader mesa-vulkan-drivers",
                              "vulkan-icd-loader vulkan-radeon"}},
    [SOFTWARE_AMD_OPENCL] = {{"rocm-opencl-icd", "rocm-opencl", "rocm-opencl-runtime"}},
    [SOFTWARE_NVIDIA_DRIVER] = {{"nvidia-driver libcuda1", "akmod-nvidia xorg-x11-drv-nvidia-cuda",
                                 "nvidia-open nvidia-utils"}},
    [SOFTWARE_NVIDIA_OPENCL] = {{"nvidia-opencl-icd", "xorg-x11-drv-nvidia-cuda", "opencl-nvidia"}},
    [SOFTWARE_NVIDIA_VULKAN] = {{"libvulkan1 nvidia-vulkan-icd",
                                 "vulkan-loader xorg-x11-drv-nvidia-libs",
                                 "vulkan-icd-loader nvidia-utils"}},
    [SOFTWARE_VULKAN_LOADER] = {{"libvulkan1", "vulkan-loader", "vulkan-icd-loader"}},
    [SOFTWARE_FIRMWARE] = {{"firmware-misc-nonfree firmware-amd-graphics", "linux-firmware",
                            "linux-firmware"}},
    [SOFTWARE_LINK_FILES] = {{"gcc libc6-dev", "gcc glibc-devel", "gcc glibc"}},
};

static bool is_or_is_like(const json_t *distribution, const char *id)
{
    return string_is(distribution, "id", id) || contains_word(get_string(distribution, "like"), id);
}

#define FROM_INTEL "from Intel's compute-runtime releases, since this Debian has no package"

/* Where one distribution, or one release of it, differs from its family. */
static const struct special_case {
    const char *id, *version;
    enum software software;
    const char *command, *where;
} special_cases[] = {
    {"ubuntu", NULL, SOFTWARE_FIRMWARE, "apt install linux-firmware", NULL},
    {"ubuntu", NULL, SOFTWARE_NVIDIA_DRIVER, "ubuntu-drivers install", NULL},
    {"ubuntu", NULL, SOFTWARE_NVIDIA_OPENCL, "ubuntu-drivers install", NULL},
    {"ubuntu", NULL, SOFTWARE_NVIDIA_VULKAN, "ubuntu-drivers install", NULL},
    {"debian", "12", SOFTWARE_INTEL_LEVEL_ZERO, "apt install libze1 intel-opencl-icd", NULL},
    {"debian", "12", SOFTWARE_AMD_OPENCL, NULL, "from AMD's ROCm repository"},
    {"debian", "13", SOFTWARE_INTEL_LEVEL_ZERO, NULL, FROM_INTEL},
    {"debian", "13", SOFTWARE_INTEL_OPENCL, NULL, FROM_INTEL},
    {"debian", "13", SOFTWARE_INTEL_COMPILER, NULL, FROM_INTEL},
};

static const struct special_case *special_case_for(const json_t *distribution,
                                                   enum software software)
{
    for (const struct special_case *special = special_cases;
         special < special_cases + COUNT_OF(special_cases); special++)
        if (special->software == software && is_or_is_like(distribution, special->id) &&
            (!special->version || string_is(distribution, "version", special->version)))
            return special;
    return NULL;
}

static enum family family_of(const json_t *distribution)
{
    if (is_or_is_like(distribution, "debian") || is_or_is_like(distribution, "ubuntu"))
        return DEBIAN;
    if (is_or_is_like(distribution, "fedora") || is_or_is_like(distribution, "rhel"))
        return FEDORA;
    return is_or_is_like(distribution, "arch") ? ARCH : OTHER;
}

const char *as_root(const struct diagnosis *diagnosis)
{
    bool is_root =
        has(diagnosis->facts, "nodes.uid") && get_integer(diagnosis->facts, "nodes.uid") == 0;
    /* Root in a container often has no sudo; elsewhere the reader may not be who ran doctor. */
    return is_root && diagnosis->in_container ? "" : "sudo ";
}

static void add_install(const struct diagnosis *diagnosis, struct finding *finding,
                        enum family family, const char *packages, const char *text)
{
    static const char *const installers[] = {
        [DEBIAN] = "apt install", [FEDORA] = "dnf install", [ARCH] = "pacman -S"};
    AUTO_FREE char *command = packages && family != OTHER ? format("%s%s %s", as_root(diagnosis),
                                                                   installers[family], packages)
                                                          : NULL;
    finding_fix(finding, command, "%s%s", text, command ? ":" : ".");
}

void fix_by_installing(const struct diagnosis *diagnosis, struct finding *finding,
                       enum software software, const char *text)
{
    const char *source = diagnosis->is_windows ? windows_source_of(software)
                                               : platform_source_of(diagnosis, software);
    if (source) {
        FOR_ALL (fix, finding->fixes)
            if (same(fix->text, source))
                return;
        finding_fix(finding, NULL, "%s", source);
        return;
    }
    const json_t *distribution = get(diagnosis->facts, "system.distribution");
    enum family family = family_of(distribution);
    const struct special_case *special = special_case_for(distribution, software);
    AUTO_FREE char *advice =
        special && special->where ? format("%s, %s", text, special->where) : must_copy(text);
    AUTO_FREE char *command =
        special && special->command ? format("%s%s", as_root(diagnosis), special->command) : NULL;
    if (special)
        finding_fix(finding, command, "%s%s", advice, command ? ":" : ".");
    else
        add_install(diagnosis, finding, family,
                    family == OTHER ? NULL : software_packages[software].names[family], text);
}

void fix_by_installing_library(const struct diagnosis *diagnosis, struct finding *finding,
                               const char *library)
{
    static const struct {
        const char *library;
        struct packages packages;
    } known[] = {
        {"libEGL.so.1", {{"libegl1", NULL, "libglvnd"}}},
        {"libXext.so.6", {{"libxext6", NULL, "libxext"}}},
        {"libX11.so.6", {{"libx11-6", NULL, "libx11"}}},
        {"libgomp.so.1", {{"libgomp1", NULL, "gcc-libs"}}},
        {"libstdc++.so.6", {{"libstdc++6", NULL, "gcc-libs"}}},
        {"libhwloc.so.15", {{"libhwloc15", NULL, "hwloc"}}},
        {"libnuma.so.1", {{"libnuma1", NULL, "numactl"}}},
        {"libdrm.so.2", {{"libdrm2", NULL, "libdrm"}}},
        {"libtbb.so.12", {{"libtbb12", NULL, "onetbb"}}},
        {"libvulkan.so.1", {{"libvulkan1", NULL, "vulkan-icd-loader"}}},
        {"libOpenCL.so.1", {{"ocl-icd-libopencl1", NULL, "ocl-icd"}}},
        {"libze_loader.so.1", {{"libze1", NULL, "level-zero-loader"}}},
        {"libopenblas.so.0", {{"libopenblas0", NULL, "openblas"}}},
    };
    enum family family = family_of(get(diagnosis->facts, "system.distribution"));
    AUTO_FREE char *provision = format("%s()(64bit)", library);
    AUTO_FREE char *quoted = shell_quote(family == FEDORA ? provision : library);
    const char *packages = family == FEDORA ? quoted : NULL;
    for (size_t i = 0; i < COUNT_OF(known) && (family == DEBIAN || family == ARCH); i++)
        if (same(known[i].library, library))
            packages = known[i].packages.names[family];
    if (packages || family == OTHER) {
        add_install(diagnosis, finding, family, packages, "Install it");
        return;
    }
    AUTO_FREE char *command =
        format("%s -- %s", family == DEBIAN ? "apt-file search" : "pacman -F", quoted);
    finding_fix(finding, command, "Install the package that has it, which this finds:");
}

struct fix *fix_by_environment(struct finding *finding, const json_t *changes, const char *text)
{
    AUTO_TEXT struct text command = {0};
    FOR_EACH_MEMBER (name, value, changes) {
        AUTO_FREE char *line = json_is_object(value)
                                   ? powershell_path_edit(value)
                                   : shell_assignment(name, json_string_value(value));
        text_add_item(&command, "; ", "%s", line);
    }
    struct fix *fix = finding_fix(finding, text_view(&command), "%s:", text);
    fix->environment = json_deep_copy(changes);
    return fix;
}

struct fix *fix_by_variable(struct finding *finding, const char *name, const char *value,
                            const char *text)
{
    json_auto_t *changes = json_pack("{ss?}", name, value);
    return fix_by_environment(finding, changes, text);
}

struct fix *fix_with_command(const struct finding *finding, const char *command)
{
    FOR_ALL_MUTABLE (fix, finding->fixes)
        if (same(fix->command, command))
            return fix;
    return NULL;
}

struct fix *fix_by_unregistering(const struct diagnosis *diagnosis, struct finding *finding,
                                 const json_t *driver)
{
    const char *source = get_string(driver, "source");
    if (has(driver, "value"))
        return fix_by_registry(finding, source, get_string(driver, "value"), 1,
                               "If you do not need this driver, disable it");
    if (source[0] != '/' || source[1] == '/')
        return NULL;
    AUTO_FREE char *quoted = shell_quote(source);
    AUTO_FREE char *command = format("%smv %s %s.disabled", as_root(diagnosis), quoted, quoted);
    return finding_fix(finding, command, "If you do not need this driver, unregister it:");
}
