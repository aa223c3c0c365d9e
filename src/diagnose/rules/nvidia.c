/* NVIDIA's driver, when it is installed and does not start. */
#include <string.h>

#include "diagnose/evidence.h"
#include "diagnose/fixes.h"
#include "diagnose/platform_fixes.h"
#include "diagnose/reach.h"
#include "diagnose/rules.h"
#include "diagnose/rules/cards.h"
#include "diagnose/windows_fixes.h"

enum {
    STUB_LIBRARY = 34,
    INSUFFICIENT_DRIVER = 35,
    NO_CUDA_DEVICE = 100,
    SYSTEM_DRIVER_MISMATCH = 803,
    COMPAT_NOT_SUPPORTED = 804,
    UNKNOWN_ERROR = 999
};

/* The library, the kernel module and the other APIs' drivers are one product, and fail as one. */
static void explain_gaps(const struct diagnosis *diagnosis, json_t *finding, const json_t *card)
{
    FOR_EACH (api, diagnosis->apis)
        if (string_is(api, "api", "cuda") ||
            (makers_driver(api, card) && is_open_gap(diagnosis, card, get_string(api, "api"))))
            finding_explains(finding, card, get_string(api, "api"));
    set_string(finding, "api", "cuda");
}

static void add_init_error(json_t *finding, const json_t *cuda)
{
    AUTO_FREE char *failure = describe_failure(get(cuda, "listing.result.init_error"));
    if (*failure)
        finding_evidence(finding, "%s.", failure);
}

/* "" for libcuda.so.1.1, as WSL2 and Jetson Linux call theirs. */
static const char *release_in_name(const char *path)
{
    const char *name = base_name(path);
    return starts_with(name, "libcuda.so.") && strlen(name) > strlen("libcuda.so.1.1")
               ? name + strlen("libcuda.so.")
               : "";
}

/* A library with a release in its name is from the driver for ordinary Linux machines. */
static json_t *judge_displacement(struct diagnosis *diagnosis, const json_t *cuda,
                                  const json_t *card)
{
    const char *path = get_string(cuda, "loader.real_path");
    bool is_lent = string_is(card, "node", "/dev/dxg") || string_is(card, "driver", "nvgpu");
    if (!is_lent || !has(cuda, "listing") || !*release_in_name(path) || contains(path, "/compat/"))
        return NULL;
    json_t *finding = finding_once(diagnosis, CUDA_DRIVER_MISMATCH, WARNING, NULL, NULL, NULL);
    add_init_error(finding, cuda);
    finding_evidence(
        finding, "%s is for another kind of machine, and displaces the one from %s.", path,
        diagnosis_is_of_wsl2(diagnosis) ? "Windows in /usr/lib/wsl/lib" : "Jetson Linux");
    if (!get_count(finding, "fixes"))
        finding_fix(finding, NULL,
                    "Remove the packages of NVIDIA's Linux driver, to which that library belongs. "
                    "The CUDA toolkit can stay.");
    return finding;
}

static json_t *judge_library(struct diagnosis *diagnosis, const json_t *cuda)
{
    const char *path = get_string(cuda, "loader.real_path");
    const char *module = get_string(diagnosis->facts, "pci.nvidia_module");
    const char *version = release_in_name(path);
    long long code = get_integer(cuda, "listing.result.init_error.code");
    bool is_stub = code == STUB_LIBRARY || contains(path, "/stubs/");
    bool is_compat = contains(path, "/compat/");
    /* A compatibility copy is meant to differ, and may work. */
    bool differs = *version && *module && !same(version, module) &&
                   (!is_compat || (code && code != NO_CUDA_DEVICE));
    if (!is_stub && !differs && code != SYSTEM_DRIVER_MISMATCH && code != COMPAT_NOT_SUPPORTED)
        return NULL;
    json_t *finding = finding_once(diagnosis, CUDA_DRIVER_MISMATCH, WARNING, NULL, NULL, NULL);
    add_init_error(finding, cuda);
    if (is_stub)
        finding_evidence(finding, "%s is the toolkit's stub, which is only for linking.", path);
    else
        finding_evidence(finding, "The library is %s, and the kernel module is %s.", path,
                         *module ? module : "of an unknown release");
    if (!get_count(finding, "fixes") && (is_stub || is_compat))
        finding_fix(finding, NULL, "Take that library's folder off the library path.");
    else if (!get_count(finding, "fixes"))
        fix_by_updating_driver(diagnosis, finding,
                               "Reboot, so that the updated kernel module is loaded.");
    return finding;
}

/* The driver keeps its own nvcuda.dll in System32, so a copy that wins over that one is a stray. */
static json_t *judge_dll(struct diagnosis *diagnosis, const json_t *cuda, const json_t *card)
{
    long long code = get_integer(cuda, "listing.result.init_error.code");
    const char *path = get_string(cuda, "loader.path");
    bool is_stray = code && code != NO_CUDA_DEVICE && !contains_ignoring_case(path, "/System32/");
    if (!is_stray && code != STUB_LIBRARY && code != INSUFFICIENT_DRIVER &&
        code != SYSTEM_DRIVER_MISMATCH && code != COMPAT_NOT_SUPPORTED)
        return NULL;
    json_t *finding = finding_once(diagnosis, CUDA_DRIVER_MISMATCH, WARNING, NULL, NULL, NULL);
    add_init_error(finding, cuda);
    finding_evidence(finding, "The library is %s, and the adapter's driver is version %s.", path,
                     get_string(card, "driver_version"));
    if (is_stray && !get_count(finding, "fixes"))
        finding_fix(finding, NULL,
                    "Rename that copy, so that the driver's own in System32 is used.");
    return finding;
}

static json_t *judge_loss(struct diagnosis *diagnosis, const json_t *cuda, const json_t *card)
{
    const char *log_line =
        kernel_log_line(diagnosis, card, (const char *[]){"fallen off the bus", NULL});
    /* Only where there is an nvidia_uvm, or Windows itself, does this code suggest a suspend. */
    bool suggests_loss = get_integer(cuda, "listing.result.init_error.code") == UNKNOWN_ERROR &&
                         !diagnosis_is_of_wsl2(diagnosis) && !diagnosis_is_of_jetson(diagnosis);
    if (!log_line && !suggests_loss)
        return NULL;
    json_t *finding =
        finding_once(diagnosis, GPU_LOST_AT_RUNTIME, WARNING,
                     log_line ? get_string(card, "pci") : NULL, get_string(card, "name"), NULL);
    add_init_error(finding, cuda);
    if (log_line)
        finding_evidence(finding, "The kernel's log says: %s", log_line);
    else if (!get_count(finding, "fixes") && !diagnosis_is_of_windows(diagnosis))
        finding_fix(finding, "sudo rmmod nvidia_uvm && sudo modprobe nvidia_uvm",
                    "This is usual after a suspend. End all CUDA programs, and on the host run:");
    return finding;
}

/* NVIDIA's Vulkan driver opens libEGL by name, and lists nothing without it. */
static void judge_vulkan(struct diagnosis *diagnosis, const json_t *card)
{
    const json_t *vulkan = diagnosis_api(diagnosis, "vulkan");
    const json_t *copies =
        json_object_get(get(diagnosis->facts, "libraries.copies"), "libEGL.so.1");
    if (!is_open_gap(diagnosis, card, "vulkan") || !has(vulkan, "loader.path") ||
        !has(makers_driver(vulkan, card), "path") || json_array_size(copies))
        return;
    json_t *finding =
        finding_once(diagnosis, LINUX_LIBRARY_MISSING, WARNING, "libEGL.so.1", "libEGL.so.1", NULL);
    finding_evidence(finding,
                     "NVIDIA's Vulkan driver loads it by name, and lists no device without it.");
    finding_explains(finding, card, "vulkan");
    set_string(finding, "api", "vulkan");
    if (!get_count(finding, "fixes"))
        fix_by_installing_library(diagnosis, finding, "libEGL.so.1");
}

void rule_nvidia(struct diagnosis *diagnosis)
{
    const json_t *cuda = diagnosis_api(diagnosis, "cuda");
    FOR_EACH (card, diagnosis->cards) {
        if (!has_nvidias_driver(card) || get_flag(card, "blocked"))
            continue;
        if (has(cuda, "loader.path") &&
            (!has(cuda, "listing") || is_open_gap(diagnosis, card, "cuda"))) {
            json_t *finding = diagnosis_is_of_windows(diagnosis)
                                  ? judge_dll(diagnosis, cuda, card)
                                  : judge_displacement(diagnosis, cuda, card);
            if (!finding && !diagnosis_is_of_windows(diagnosis))
                finding = judge_library(diagnosis, cuda);
            finding = finding ? finding : judge_loss(diagnosis, cuda, card);
            if (finding)
                explain_gaps(diagnosis, finding, card);
        }
        if (!diagnosis_is_of_windows(diagnosis))
            judge_vulkan(diagnosis, card);
    }
    judge_mig(diagnosis);
}
