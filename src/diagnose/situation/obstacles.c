#include "diagnose/situation/obstacles.h"

#include "diagnose/situation/kernel_log.h"
#include "diagnose/situation/reach.h"

#define CONTROL_NODE "/dev/nvidiactl"

enum { PROBLEM_NOT_CONFIGURED = 1, PROBLEM_NO_DRIVER = 28 };

bool kernel_predates(const struct diagnosis *diagnosis, const struct card *card)
{
    return !*card->driver && *card->first_kernel && *diagnosis->kernel &&
           compare_versions(diagnosis->kernel, card->first_kernel) < 0;
}

static bool has_nvidias_nodes(const struct card *card)
{
    return same(card->driver, "nvidia") && !same(card->node, "/dev/dxg");
}

const char *node_path_of(const struct card *card)
{
    return !*card->node && has_nvidias_nodes(card) ? CONTROL_NODE : card->node;
}

const json_t *node_at(const struct diagnosis *diagnosis, const char *path)
{
    return find_by(get(diagnosis->facts, "nodes.list"), "path", path);
}

bool node_is_refused(const json_t *node)
{
    return string_is(node, "error", "EACCES") || string_is(node, "error", "EPERM");
}

const json_t *node_of(const struct diagnosis *diagnosis, const struct card *card)
{
    const json_t *control = has_nvidias_nodes(card) ? node_at(diagnosis, CONTROL_NODE) : NULL;
    return node_is_refused(control) ? control : node_at(diagnosis, node_path_of(card));
}

static enum obstacle absent_node(const struct diagnosis *diagnosis, const struct card *card)
{
    if (diagnosis->in_container)
        return OBSTACLE_NODE_NOT_PASSED;
    /* NVIDIA's library makes its nodes on first use, so their absence shows something only after
     * that. */
    return !has_nvidias_nodes(card) || diagnosis_api(diagnosis, API_CUDA)->init_error
               ? OBSTACLE_NODE_ABSENT
               : NO_OBSTACLE;
}

/* The container toolkit lists under /proc only the cards that it passes. */
static enum obstacle unlisted_by_nvidia(const struct diagnosis *diagnosis)
{
    FOR_ALL (other, diagnosis->cards)
        if (*other->node && same(other->driver, "nvidia"))
            return OBSTACLE_NOT_SHOWN;
    return NO_OBSTACLE;
}

static enum obstacle obstacle_at_node(const struct diagnosis *diagnosis, const struct card *card)
{
    if (!*node_path_of(card) || !has(diagnosis->facts, "nodes"))
        return NO_OBSTACLE;
    const json_t *node = node_of(diagnosis, card);
    if (!node)
        return absent_node(diagnosis, card);
    bool is_nvidia = has_nvidias_nodes(card);
    if (is_nvidia && !*card->node && has(diagnosis->facts, "pci.nvidia_module") &&
        !node_is_refused(node))
        return unlisted_by_nvidia(diagnosis);
    bool is_control = is_nvidia && string_is(node, "path", CONTROL_NODE);
    if (string_is(node, "error", "EPERM") && is_control && diagnosis->in_container)
        return OBSTACLE_NODE_LOST;
    if (string_is(node, "error", "EPERM") && !is_control &&
        (*diagnosis->scheduler || (is_nvidia && diagnosis->in_container)))
        return OBSTACLE_CGROUP;
    return node_is_refused(node) ? OBSTACLE_NODE_REFUSED : NO_OBSTACLE;
}

/* A Jetson's CUDA opens several nodes, the render nodes among them. */
static enum obstacle obstacle_on_jetson(const struct diagnosis *diagnosis, const struct card *card)
{
    if (has(diagnosis->facts, "nodes") && !node_at(diagnosis, card->node))
        return absent_node(diagnosis, card);
    FOR_EACH (node, get(diagnosis->facts, "nodes.list"))
        if (node_is_refused(node))
            return OBSTACLE_NODE_REFUSED;
    return NO_OBSTACLE;
}

static enum obstacle obstacle_on_linux(const struct diagnosis *diagnosis, const struct card *card)
{
    if (contains(card->driver, "vfio") || same(card->driver, "pci-stub") ||
        same(card->driver, "pciback"))
        return OBSTACLE_RESERVED;
    if (!*card->driver && diagnosis->in_container)
        return OBSTACLE_NO_HOST_DRIVER;
    if (same(card->driver, "nvgpu"))
        return obstacle_on_jetson(diagnosis, card);
    if (kernels_refusal(diagnosis, card) || kernel_predates(diagnosis, card))
        return OBSTACLE_OLD_KERNEL;
    return *card->driver ? obstacle_at_node(diagnosis, card) : OBSTACLE_NO_DRIVER;
}

static enum obstacle obstacle_on_windows(const struct card *card)
{
    if (card->needs_restart)
        return OBSTACLE_RESTART;
    if (card->problem == PROBLEM_DISABLED)
        return OBSTACLE_DISABLED;
    if (card->basic_driver || card->problem == PROBLEM_NO_DRIVER ||
        card->problem == PROBLEM_NOT_CONFIGURED || (!card->problem && !*card->driver))
        return OBSTACLE_NO_DRIVER;
    return card->problem ? OBSTACLE_PROBLEM_CODE : NO_OBSTACLE;
}

enum obstacle obstacle_to(const struct diagnosis *diagnosis, const struct card *card)
{
    if (!card->can_compute || (!diagnosis->request.no_load && card_is_reached(diagnosis, card)))
        return NO_OBSTACLE;
    return diagnosis->is_windows ? obstacle_on_windows(card) : obstacle_on_linux(diagnosis, card);
}

bool obstacle_is_deliberate(const struct card *card)
{
    return card->obstacle && card->obstacle <= OBSTACLE_CGROUP;
}
