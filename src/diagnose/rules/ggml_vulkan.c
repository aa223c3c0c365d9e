/* Vulkan devices that compute, and that are of no use to ggml. */
#include "diagnose/situation/ggml_vulkan.h"
#include "diagnose/advice/fixes.h"
#include "diagnose/rules/rules.h"

/* It is a note until the card turns out to work no other way. */
static void note_dropped(const struct diagnosis *diagnosis, const json_t *choice,
                         const json_t *dropped)
{
    const struct device *device = device_with_id(diagnosis, get_string(dropped, "device"));
    if (!device || !device->card)
        return;
    AUTO_FREE char *outcome = format("not run on %s", device->name);
    struct finding *finding =
        finding_add(diagnosis, GGML_BACKEND_WOULD_FAIL, INFO, device->id, "Vulkan", outcome, NULL);
    finding->api = API_VULKAN;
    finding->card = device->card;
    finding_explains(diagnosis, finding, device->card, API_VULKAN);
    finding_evidence(finding, "%s is listed, but %s.", device->id, get_string(dropped, "reason"));
    if (string_is(choice, "failure", "device"))
        finding_evidence(finding, "The backend would throw: %s.", get_string(choice, "message"));
    if (vulkan_loader_is_old(diagnosis_api(diagnosis, API_VULKAN)->json))
        fix_by_installing(diagnosis, finding, SOFTWARE_VULKAN_LOADER,
                          "Install a current Vulkan loader");
    else
        fix_by_updating_driver(diagnosis, finding,
                               "Try a newer Vulkan driver, or use another backend on this card.");
}

void rule_ggml_vulkan(const struct diagnosis *diagnosis)
{
    const json_t *choice = get(diagnosis->choices, API_VULKAN);
    FOR_EACH (dropped, get(choice, "dropped"))
        note_dropped(diagnosis, choice, dropped);
    if (!string_is(choice, "failure", "selection"))
        return;
    struct finding *finding = finding_add(diagnosis, GGML_BACKEND_WOULD_FAIL, WARNING, API_VULKAN,
                                          "Vulkan", "throw at start-up", NULL);
    finding->api = API_VULKAN;
    finding_evidence(finding, "%s.", get_string(choice, "message"));
    fix_by_variable(finding, "GGML_VK_VISIBLE_DEVICES", NULL,
                    "Take an index from `doctor devices`, or let ggml choose");
}
