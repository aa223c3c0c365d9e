#include "compare/relevance.h"

#include <string.h>

/* What ties a change to a finding. The aspect's own weight only breaks ties. */
enum { SAME_LINK = 10, SAME_API = 30, ITS_LIBRARY = 70, NAMED = 100, PROVEN = 200 };

#define SHORTEST_NAME 4

/* By part of the name of a package or a library: the APIs that it serves, and words of the findings
 * that it could cause. The first match counts. */
static const struct software {
    const char *part, *apis, *words;
} software[] = {
    {"pocl", "opencl", "libpocl"},
    {"intel-opencl", "opencl sycl", "igdrcl compute-runtime"},
    {"compute-runtime", "opencl level_zero sycl", "igdrcl ze_intel_gpu"},
    {"level-zero-gpu", "level_zero sycl", "ze_intel_gpu compute-runtime"},
    {"ze-intel-gpu", "level_zero sycl", "ze_intel_gpu compute-runtime"},
    {"level-zero", "level_zero sycl", "ze_loader"},
    {"libze", "level_zero sycl", "ze_loader"},
    {"igc", "opencl level_zero sycl", "libigc"},
    {"igd", "opencl level_zero sycl", "igdgmm igdfcl"},
    {"gmmlib", "opencl level_zero sycl", "igdgmm"},
    {"mesa-opencl", "opencl", "MesaOpenCL Rusticl"},
    {"mesa", "vulkan", "libvulkan_ llvmpipe RADV"},
    {"nvidia", "cuda opencl vulkan", "NVIDIA libcuda"},
    {"cuda", "cuda", "libcuda"},
    {"hip", "hip", "amdhip"},
    {"rocm", "hip opencl", "amdhip amdocl"},
    {"hsa", "hip opencl", "libhsa"},
    {"oneapi", "sycl", "libsycl libur_ intelocl"},
    {"vulkan", "vulkan", ""},
    {"opencl", "opencl", ""},
    {"ocl-icd", "opencl", ""},
    {"firmware", "", "firmware"},
};

static bool share_a_word(const char *some, const char *others)
{
    AUTO_STRINGS struct strings words = strings_split(some, " ");
    FOR_EACH_STRING (word, words)
        if (contains_word(others, word))
            return true;
    return false;
}

static bool mentions_any(const char *clues, const char *some)
{
    AUTO_STRINGS struct strings words = strings_split(some, " ");
    FOR_EACH_STRING (word, words)
        if (contains(clues, word))
            return true;
    return false;
}

/* By its name, or by a value that is long enough to be no accident, such as a version or a path. */
static bool is_named(const json_t *dispute, const char *clues)
{
    const char *name = get_string(dispute, "about.name");
    if (strlen(name) >= SHORTEST_NAME && contains(clues, name))
        return true;
    FOR_EACH (camp, get(dispute, "camps")) {
        const char *value = get_string(camp, "value");
        if (camp_index < 2 && strlen(value) > SHORTEST_NAME && strpbrk(value, "./") &&
            contains(clues, value))
            return true;
    }
    return false;
}

/* Null unless the change is to a package or a library of that table. */
static const struct software *software_of(const json_t *dispute)
{
    if (contains_word("package library", aspect_of(dispute)->kind))
        for (size_t i = 0; i < COUNT_OF(software); i++)
            if (contains_ignoring_case(get_string(dispute, "about.name"), software[i].part))
                return &software[i];
    return NULL;
}

static long long tie_to(const json_t *dispute, const struct software *known, const json_t *finding)
{
    const struct aspect *aspect = aspect_of(dispute);
    const char *apis = get_string(dispute, "about.apis");
    const char *clues = get_string(finding, "clues");
    bool is_cure = array_has_string(get(finding, "cured_by"), get_string(dispute, "about.name"));
    long long tie = is_cure ? PROVEN : is_named(dispute, clues) ? NAMED : 0;
    if (known) {
        apis = *apis ? apis : known->apis;
        tie = !tie && mentions_any(clues, known->words) ? ITS_LIBRARY : tie;
    }
    if (share_a_word(apis, get_string(finding, "apis")))
        tie += SAME_API;
    bool is_link =
        has(finding, "link") && contains_word(aspect->links, get_string(finding, "link"));
    /* One API's driver is no cause of what goes wrong in another. */
    return tie + (is_link && (tie || !*apis) ? SAME_LINK : 0);
}

long long gravity_of(const json_t *finding)
{
    long long severity = string_is(finding, "severity", "error")     ? 3
                         : string_is(finding, "severity", "warning") ? 2
                                                                     : 1;
    return 2 * severity - get_flag(finding, "is_consequence");
}

long long relevance_of(const json_t *dispute, const json_t *findings, json_t *change)
{
    const struct software *known = software_of(dispute);
    long long strongest = 0;
    FOR_EACH (finding, findings) {
        long long tie = tie_to(dispute, known, finding);
        if (tie && !array_has_string(get(change, "bears_on"), get_string(finding, "id")))
            append(change, "bears_on", new_string(get_string(finding, "id")));
        tie *= gravity_of(finding);
        strongest = tie > strongest ? tie : strongest;
    }
    return strongest + aspect_of(dispute)->weight;
}
