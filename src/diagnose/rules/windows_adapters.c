/* Cards that Windows itself cannot drive, and its limit on how long their work may take. */
#include "diagnose/advice/fixes.h"
#include "diagnose/rules/rules.h"
#include "diagnose/situation/obstacles.h"
#include "diagnose/situation/reach.h"
#include "knowledge/wordings.h"

#define DEFAULT_DELAY 2
#define AMPLE_DELAY 60

static const char *meaning_of(long long code)
{
    for (size_t i = 0; i < adapter_problem_count; i++)
        if (adapter_problems[i].code == code)
            return adapter_problems[i].meaning;
    return "Windows has not started it";
}

/* People turn off the GPU that they do not want, but not their only one. */
static void report_disabled(const struct diagnosis *diagnosis, const struct card *card)
{
    struct finding *finding =
        finding_add_for_card(diagnosis, ADAPTER_PROBLEM, INFO, card, "is disabled");
    finding_evidence(finding, "Device Manager shows code %d.", PROBLEM_DISABLED);
    finding_fix(finding, NULL, "To use it, enable it in Device Manager.");
    finding->deliberate = another_card_works(diagnosis, card);
}

static void report_restart(const struct diagnosis *diagnosis, const struct card *card)
{
    struct finding *finding = finding_add(diagnosis, ADAPTER_PROBLEM, WARNING, card->pci,
                                          card->name, "awaits a restart", NULL);
    finding->card = card;
    finding_evidence(finding, "Its driver has changed, and until Windows restarts the loaders of "
                              "OpenCL, Level Zero and Vulkan may pass over it.");
    finding_fix(finding, NULL, "Restart Windows.");
    if (card->obstacle)
        finding_explains(diagnosis, finding, card, "");
    FOR_ALL (api, diagnosis->apis)
        if (is_gap(diagnosis, card, api->id))
            finding_explains(diagnosis, finding, card, api->id);
}

static void judge_adapter(const struct diagnosis *diagnosis, const struct card *card)
{

    if (card->needs_restart) {
        report_restart(diagnosis, card);
    } else if (card->obstacle == OBSTACLE_DISABLED) {
        report_disabled(diagnosis, card);
    } else if (card->obstacle == OBSTACLE_NO_DRIVER) {
        struct finding *finding =
            finding_add_for_card(diagnosis, KERNEL_DRIVER_MISSING, WARNING, card, NULL);
        finding_evidence(
            finding, card->basic_driver
                         ? "It runs as Microsoft Basic Display Adapter, which only shows a picture."
                         : "Device Manager has no driver for it.");
        fix_by_graphics_driver(finding, card);
    } else if (card->obstacle) {
        struct finding *finding =
            finding_add_for_card(diagnosis, ADAPTER_PROBLEM, WARNING, card, "is not working");
        finding_evidence(finding, "Device Manager shows code %lld: %s.", card->problem,
                         meaning_of(card->problem));
    }
}

void rule_windows_adapters(const struct diagnosis *diagnosis)
{
    FOR_ALL (card, diagnosis->cards)
        if (diagnosis->is_windows && card->can_compute)
            judge_adapter(diagnosis, card);
}

static bool shows_a_reset(const struct diagnosis *diagnosis)
{
    FOR_ALL (finding, diagnosis->findings)
        if (finding_says(finding, "DEVICE_LOST") || finding_says(finding, "DeviceLost") ||
            finding_says(finding, "LAUNCH_TIMEOUT"))
            return true;
    return false;
}

/* Every Windows has the limit, so it is worth a note only before real work or after a reset. */
void rule_windows_watchdog(const struct diagnosis *diagnosis)
{
    const json_t *settings = get(diagnosis->facts, "pci.watchdog");
    long long delay = has(settings, "TdrDelay") ? get_integer(settings, "TdrDelay") : DEFAULT_DELAY;
    bool is_off = has(settings, "TdrLevel") && !get_integer(settings, "TdrLevel");
    if (!settings || is_off || delay > DEFAULT_DELAY ||
        !(*diagnosis->request.model || shows_a_reset(diagnosis)))
        return;
    FOR_ALL (card, diagnosis->cards) {
        if (!card->can_compute || !card_is_reached(diagnosis, card))
            continue;
        struct finding *finding =
            finding_add(diagnosis, GPU_WATCHDOG_TIMEOUT, INFO, NULL, "", NULL);
        finding->title =
            finding_text(finding, "Windows resets a GPU that does not answer for %lld s", delay);
        finding_evidence(finding, "That is TdrDelay. A large batch on a slow GPU can take longer, "
                                  "and the program then loses its device.");
        finding_fix(finding, NULL, "If that happens, use smaller batches (llama.cpp: -ub 128).");
        fix_by_registry(finding, "HKLM\\SYSTEM\\CurrentControlSet\\Control\\GraphicsDrivers",
                        "TdrDelay", AMPLE_DELAY, "Or raise the limit from the next restart on");
        return;
    }
}
