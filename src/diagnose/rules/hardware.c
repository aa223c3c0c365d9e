/* Cards that no API can reach, because of the kernel or the device node. */
#include <string.h>

#include "base/shell.h"
#include "base/vendors.h"
#include "diagnose/fixes.h"
#include "diagnose/platform_fixes.h"
#include "diagnose/reach.h"
#include "diagnose/rules.h"
#include "diagnose/windows_fixes.h"

static bool is_about(const struct diagnosis *diagnosis, const char *line, const json_t *card)
{
    /* NVIDIA's messages leave out the function, so that is not compared. */
    const char *address = get_string(card, "pci");
    AUTO_FREE char *slot = must_copy_bytes(address, strcspn(address, "."));
    if (contains(line, slot))
        return true;
    FOR_EACH (other, diagnosis->cards)
        if (has(other, "pci") && contains(line, get_string(other, "pci")))
            return false;
    if (string_is(card, "vendor_id", VENDOR_NVIDIA))
        return contains(line, "NVRM") && !contains(line, "PCI:");
    return string_is(card, "vendor_id", VENDOR_AMD)
               ? contains(line, "amdgpu")
               : contains(line, "i915") || contains(line, "Fence expiration");
}

static bool tells(const struct diagnosis *diagnosis, const char *line, const json_t *card,
                  const char *const *phrases)
{
    for (; *phrases; phrases++)
        if (contains(line, *phrases))
            return has(card, "pci") && is_about(diagnosis, line, card);
    return false;
}

const char *kernel_log_line(const struct diagnosis *diagnosis, const json_t *card,
                            const char *const *phrases)
{
    FOR_EACH (line, get(diagnosis->facts, "kernel_log.lines"))
        if (tells(diagnosis, string_of(line), card, phrases))
            return string_of(line);
    return NULL;
}

static void report_old_kernel(struct diagnosis *diagnosis, const json_t *card, const char *log_line,
                              bool predates)
{
    json_t *finding =
        finding_add_for_card(diagnosis, KERNEL_OR_FIRMWARE_TOO_OLD, WARNING, card, NULL);
    if (predates)
        finding_evidence(
            finding, "No kernel driver is bound to it. %s needs Linux %s or later, and this is %s.",
            get_string(card, "family"), get_string(card, "first_kernel"),
            get_string(diagnosis->facts, "system.kernel"));
    if (log_line)
        finding_evidence(finding, "The kernel's log says: %s", log_line);
    if (log_line && !contains(log_line, "force_probe") && !predates)
        fix_by_installing(diagnosis, finding, SOFTWARE_FIRMWARE,
                          "Install current firmware on the host, and reboot");
    else
        finding_fix(finding, NULL,
                    "Boot the host with a newer kernel. As a stop-gap, add %s.force_probe=%s to "
                    "its command line.",
                    has(card, "first_kernel") &&
                            compare_versions(get_string(card, "first_kernel"), "6.12") >= 0
                        ? "xe"
                        : "i915",
                    get_string(card, "device_id"));
}

static bool is_harmless(const char *log_line, const json_t *card)
{
    /* Computing needs no firmware of the display or the video decoder. */
    if (has(card, "driver") &&
        (contains_ignoring_case(log_line, "huc") || contains_ignoring_case(log_line, "dmc") ||
         contains_ignoring_case(log_line, "gsc") || contains(log_line, "force_probe")))
        return true;
    /* Drivers also ask for optional files, and then carry on to make their node. */
    return has(card, "node") && !contains(log_line, "fetch failed");
}

/* The line in which the kernel says why it gave up on the card, or null. */
static const char *kernels_refusal(const struct diagnosis *diagnosis, const json_t *card)
{
    static const char *const phrases[] = {"force_probe",
                                          "fetch failed",
                                          "firmware load for",
                                          "failed to load firmware",
                                          "Failed to load firmware",
                                          NULL};
    FOR_EACH (line, get(diagnosis->facts, "kernel_log.lines"))
        if (tells(diagnosis, string_of(line), card, phrases) && !is_harmless(string_of(line), card))
            return string_of(line);
    return NULL;
}

static bool judge_kernel_driver(struct diagnosis *diagnosis, const json_t *card)
{
    const char *log_line = kernels_refusal(diagnosis, card);
    const char *kernel = get_string(diagnosis->facts, "system.kernel");
    bool predates = !has(card, "driver") && has(card, "first_kernel") && *kernel &&
                    compare_versions(kernel, get_string(card, "first_kernel")) < 0;
    if (log_line || predates) {
        report_old_kernel(diagnosis, card, log_line, predates);
    } else if (!has(card, "driver")) {
        json_t *finding =
            finding_add_for_card(diagnosis, KERNEL_DRIVER_MISSING, WARNING, card, NULL);
        AUTO_FREE char *parameters = array_join(get(diagnosis->facts, "pci.boot_parameters"), " ");
        finding_evidence(finding,
                         *parameters ? "It is at %s, and the kernel was started with %s."
                                     : "It is at %s.%s",
                         get_string(card, "pci"), parameters);
        if (string_is(card, "vendor_id", VENDOR_NVIDIA))
            fix_by_installing(diagnosis, finding, SOFTWARE_NVIDIA_DRIVER,
                              "Install NVIDIA's driver on the host, and reboot");
        else
            finding_fix(
                finding,
                string_is(card, "vendor_id", VENDOR_AMD) ? "sudo modprobe amdgpu"
                                                         : "sudo modprobe -a i915 xe",
                "Remove any nomodeset or blacklist entry, and load the module on the host:");
    }
    return log_line || !has(card, "driver");
}

static void report_withheld(struct diagnosis *diagnosis, const json_t *card, const char *evidence)
{
    bool is_job = has(diagnosis->facts, "variables.scheduler");
    json_t *finding =
        finding_add_for_card(diagnosis, GPU_NOT_PASSED, INFO, card, is_job ? "job" : "container");
    finding_excuses(finding);
    finding_evidence(finding, "%s", evidence);
    if (!is_job)
        finding_fix(finding, NULL, "To use it, start the container with %s.",
                    container_options_for(diagnosis, get_string(card, "vendor_id")));
}

static void fix_membership(const struct diagnosis *diagnosis, json_t *finding, const json_t *node)
{
    AUTO_FREE char *group = shell_quote(get_string(node, "group"));
    AUTO_FREE char *command = NULL;
    if (has(diagnosis->facts, "system.container")) {
        finding_fix(finding, NULL,
                    "Start the container with --group-add %lld, the node's group on the host.",
                    get_integer(node, "gid"));
    } else if (get_flag(node, "user_in_group") && !get_flag(node, "process_in_group")) {
        command = format("newgrp %s", group);
        finding_fix(finding, command,
                    "You are in that group, but this login began before you joined. Log in again, "
                    "or for this shell:");
    } else if (has(node, "group") && get_integer(node, "gid") != 0 &&
               !get_flag(node, "process_in_group")) {
        command = format("sudo usermod -aG %s \"$USER\"", group);
        finding_fix(finding, command, "Join the group, then log in again:");
    } else {
        AUTO_FREE char *path = shell_quote(get_string(node, "path"));
        const char *usual = diagnosis_is_of_jetson(diagnosis) ? "video" : "render";
        command = format("sudo chgrp %s %s && sudo chmod g+rw %s", usual, path, path);
        finding_fix(finding, command,
                    "Give the node to the %s group, and be in that group:", usual);
    }
}

static void report_refusal(struct diagnosis *diagnosis, const json_t *card, const json_t *node,
                           const char *api)
{
    bool is_new = !finding_with_scope(diagnosis, DEVICE_NODE_PERMISSION, NULL);
    json_t *finding = is_new ? finding_add(diagnosis, DEVICE_NODE_PERMISSION, WARNING, NULL,
                                           "may not open", get_string(node, "path"), NULL)
                             : finding_with_scope(diagnosis, DEVICE_NODE_PERMISSION, NULL);
    AUTO_FREE char *groups = array_join(get(diagnosis->facts, "nodes.groups"), ", ");
    finding_explains(finding, card, api);
    finding_evidence(
        finding,
        "Opening %s gives %s (%s). Its mode is %s and its group %s%s%lld%s; this process is in %s.",
        get_string(node, "path"), get_string(node, "error"), get_string(node, "message"),
        get_string(node, "mode"), get_string(node, "group"), has(node, "group") ? " (" : "",
        get_integer(node, "gid"), has(node, "group") ? ")" : "", groups);
    if (is_new && string_is(node, "error", "EPERM"))
        finding_fix(finding, NULL,
                    "A device cgroup forbids it. Pass the node with --device instead of mounting "
                    "it, or allow it in the service's unit.");
    else if (is_new)
        fix_membership(diagnosis, finding, node);
}

static json_t *node_at(const struct diagnosis *diagnosis, const char *path)
{
    return find_by(get(diagnosis->facts, "nodes.list"), "path", path);
}

static bool is_refused(const json_t *node)
{
    return string_is(node, "error", "EACCES") || string_is(node, "error", "EPERM");
}

static void judge_absent_node(struct diagnosis *diagnosis, const json_t *card, const char *path)
{
    AUTO_FREE char *evidence = format("%s does not exist here.", path);
    if (has(diagnosis->facts, "system.container"))
        report_withheld(diagnosis, card, evidence);
    /* NVIDIA's library makes its nodes on first use, so their absence shows something only after
     * that. */
    else if (!string_is(card, "driver", "nvidia") || same(path, "/dev/dxg") ||
             has(diagnosis_api(diagnosis, "cuda"), "listing.result.init_error"))
        finding_evidence(finding_add_for_card(diagnosis, DEVICE_NODE_MISSING, WARNING, card, NULL),
                         "%s", evidence);
}

static void judge_node(struct diagnosis *diagnosis, const json_t *card)
{
    bool is_nvidia = string_is(card, "driver", "nvidia") && !string_is(card, "node", "/dev/dxg");
    const json_t *control = is_nvidia ? node_at(diagnosis, "/dev/nvidiactl") : NULL;
    const char *path = has(card, "node") ? get_string(card, "node")
                       : is_nvidia       ? "/dev/nvidiactl"
                                         : "";
    const json_t *node = is_refused(control) ? control : node_at(diagnosis, path);
    bool in_container = has(diagnosis->facts, "system.container");
    if (!*path || !has(diagnosis->facts, "nodes"))
        return;
    if (!node) {
        judge_absent_node(diagnosis, card, path);
    } else if (is_nvidia && !has(card, "node") && has(diagnosis->facts, "pci.nvidia_module") &&
               !is_refused(control)) {
        /* The container toolkit lists under /proc only the cards that it passes. */
        FOR_EACH (other, diagnosis->cards)
            if (has(other, "node") && string_is(other, "driver", "nvidia") &&
                !cause_of_gap(diagnosis, card, NULL))
                report_withheld(diagnosis, card, "NVIDIA's driver does not show it here.");
    } else if (string_is(node, "error", "EPERM") && node == control && in_container) {
        json_t *finding = finding_add_for_card(diagnosis, GPU_LOST_AT_RUNTIME, WARNING, card, NULL);
        finding_evidence(
            finding,
            "/dev/nvidiactl was passed to this container, but opening it now gives EPERM.");
        finding_fix(finding, NULL,
                    "Restart the container. To keep it from recurring, pass the nodes with "
                    "--device too, or use the cgroupfs driver.");
    } else if (string_is(node, "error", "EPERM") && node != control &&
               (has(diagnosis->facts, "variables.scheduler") || (is_nvidia && in_container))) {
        report_withheld(diagnosis, card, "A device cgroup keeps its node closed.");
    } else if (is_refused(node)) {
        report_refusal(diagnosis, card, node, NULL);
    }
}

/* A Jetson's CUDA opens several nodes, the render nodes among them, which have two groups. */
static void judge_jetson_nodes(struct diagnosis *diagnosis, const json_t *card)
{
    if (has(diagnosis->facts, "nodes") && !node_at(diagnosis, get_string(card, "node"))) {
        judge_absent_node(diagnosis, card, get_string(card, "node"));
        return;
    }
    json_auto_t *mended = json_array();
    FOR_EACH (node, get(diagnosis->facts, "nodes.list")) {
        if (!is_refused(node))
            continue;
        report_refusal(diagnosis, card, node, NULL);
        if (json_array_size(mended) && string_is(node, "error", "EACCES") &&
            !find_by(mended, "group", get_string(node, "group")))
            fix_membership(diagnosis, finding_with_scope(diagnosis, DEVICE_NODE_PERMISSION, NULL),
                           node);
        json_array_append(mended, node);
    }
}

/* These nodes serve compute APIs only, so the card may still work through Vulkan. */
static void judge_compute_node(struct diagnosis *diagnosis, const json_t *card, const char *api,
                               const char *path)
{
    const json_t *node = node_at(diagnosis, path);
    const json_t *facts = diagnosis_api(diagnosis, api);
    bool was_listed = has(facts, "listing");
    if (!*path || !has(diagnosis->facts, "nodes") || !makers_driver(facts, card) ||
        (was_listed && !is_open_gap(diagnosis, card, api)))
        return;
    if (is_refused(node))
        report_refusal(diagnosis, card, node, api);
    /* NVIDIA's node is made on first use, which only a container cannot do. */
    bool in_container = has(diagnosis->facts, "system.container");
    if (node || !was_listed || string_is(card, "node", "/dev/dxg") ||
        (!same(path, "/dev/kfd") && !in_container))
        return;
    json_t *finding =
        finding_once(diagnosis, DEVICE_NODE_MISSING, WARNING, path, get_string(card, "name"), NULL);
    finding_explains(finding, card, api);
    finding_evidence(finding, "%s, which its compute driver needs, does not exist here.", path);
    if (in_container && !get_count(finding, "fixes"))
        finding_fix(finding, NULL, "Start the container with --device %s.", path);
}

static void note_console_access(struct diagnosis *diagnosis, const json_t *card)
{
    const json_t *node = node_at(diagnosis, get_string(card, "node"));
    if (!get_flag(node, "only_by_acl"))
        return;
    json_t *finding =
        finding_add(diagnosis, DEVICE_NODE_PERMISSION, INFO, get_string(card, "pci"),
                    "depends on a console login to open", get_string(node, "path"), NULL);
    finding_evidence(
        finding,
        "Only an access list lets this user in, and SSH sessions and services do not get it.");
    fix_membership(diagnosis, finding, node);
}

static void judge_card(struct diagnosis *diagnosis, const json_t *card)
{
    const char *driver = get_string(card, "driver");
    if (contains(driver, "vfio") || same(driver, "pci-stub") || same(driver, "pciback")) {
        json_t *finding = finding_add_for_card(diagnosis, GPU_RESERVED, INFO, card, NULL);
        finding_excuses(finding);
        finding_evidence(finding, "It is bound to %s.", driver);
    } else if (!*driver && has(diagnosis->facts, "system.container")) {
        report_withheld(diagnosis, card, "The host has no kernel driver bound to it.");
    } else if (same(driver, "nvgpu")) {
        judge_jetson_nodes(diagnosis, card);
    } else if (!judge_kernel_driver(diagnosis, card)) {
        judge_node(diagnosis, card);
    }
}

void rule_hardware(struct diagnosis *diagnosis)
{
    FOR_EACH (card, diagnosis_is_of_windows(diagnosis) ? NULL : diagnosis->cards) {
        if (!get_flag(card, "can_compute"))
            continue;
        if (get_flag(diagnosis->request, "no_load") || !card_is_reached(diagnosis, card))
            judge_card(diagnosis, card);
        set_flag(card, "blocked", cause_of_gap(diagnosis, card, NULL) != NULL);
        if (get_flag(card, "blocked"))
            continue;
        note_console_access(diagnosis, card);
        const char *node = string_is(card, "vendor_id", VENDOR_AMD) ? "/dev/kfd"
                           : string_is(card, "driver", "nvidia")    ? "/dev/nvidia-uvm"
                                                                    : "";
        judge_compute_node(diagnosis, card,
                           string_is(card, "vendor_id", VENDOR_AMD) ? "hip" : "cuda", node);
        judge_compute_node(diagnosis, card, "opencl", node);
    }
}
