/* Vulkan devices that compute, and that are of no use to ggml. */
#include "diagnose/ggml_vulkan.h"
#include "diagnose/fixes.h"
#include "diagnose/platform_fixes.h"
#include "diagnose/reach.h"
#include "diagnose/rules/cards.h"

/* It is a note until the card turns out to work no other way. */
static void note_dropped(struct diagnosis *diagnosis, const json_t *choice, const json_t *dropped)
{
    const char *id = get_string(dropped, "device");
    const json_t *device = find_by(diagnosis->devices, "id", id);
    AUTO_FREE char *outcome = format("not run on %s", get_string(device, "name"));
    json_t *finding =
        finding_add(diagnosis, GGML_BACKEND_WOULD_FAIL, INFO, id, "Vulkan", outcome, NULL);
    set_string(finding, "api", "vulkan");
    finding_explains(finding, find_by(diagnosis->cards, "key", get_string(device, "card")),
                     "vulkan");
    finding_evidence(finding, "%s is listed, but %s.", id, get_string(dropped, "reason"));
    if (string_is(choice, "failure", "device"))
        finding_evidence(finding, "The backend would throw: %s.", get_string(choice, "message"));
    if (contains(get_string(dropped, "reason"), "loader"))
        fix_by_installing(diagnosis, finding, SOFTWARE_VULKAN_LOADER,
                          "Install a current Vulkan loader");
    else
        fix_by_updating_driver(diagnosis, finding,
                               "Try a newer Vulkan driver, or use another backend on this card.");
}

void judge_ggmls_vulkan_devices(struct diagnosis *diagnosis)
{
    json_t *choice = ggml_vulkan_choice(diagnosis->facts);
    if (choice)
        set(diagnosis->ggml, "vulkan", choice);
    FOR_EACH (dropped, get(choice, "dropped"))
        note_dropped(diagnosis, choice, dropped);
    if (!string_is(choice, "failure", "selection"))
        return;
    json_t *finding = finding_add(diagnosis, GGML_BACKEND_WOULD_FAIL, WARNING, "vulkan", "Vulkan",
                                  "throw at start-up", NULL);
    json_auto_t *changes = json_pack("{sn}", "GGML_VK_VISIBLE_DEVICES");
    set_string(finding, "api", "vulkan");
    finding_evidence(finding, "%s.", get_string(choice, "message"));
    fix_by_environment(finding, changes, "Take an index from `doctor devices`, or let ggml choose");
}
