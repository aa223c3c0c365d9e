/* The cards of a machine under WSL2. */
#include "diagnose/situation/cards.h"
#include "diagnose/situation/obstacles.h"
#include "diagnose/situation/reach.h"

static const char *const vendors[] = {VENDOR_NVIDIA, VENDOR_AMD, VENDOR_INTEL};

/* Mesa's Vulkan drivers are no sign, since they are installed for all makers at once. */
static bool has_runtime(const struct diagnosis *diagnosis, const char *vendor)
{
    struct card card = card_of(NULL);
    card.vendor_id = vendor;
    FOR_ALL (api, diagnosis->apis)
        if (!same(api->id, API_VULKAN) && has(makers_driver(api, &card), "path"))
            return true;
    return false;
}

static void add_card(struct diagnosis *diagnosis, const char *vendor)
{
    if (card_from(diagnosis, vendor))
        return;
    json_t *card = json_pack("{ss ss ss sb sb}", "vendor_id", vendor, "driver",
                             same(vendor, VENDOR_NVIDIA) ? "nvidia" : "dxgkrnl", "node", "/dev/dxg",
                             "can_compute", true, "inferred", true);
    set_format(card, "name", "%s GPU", vendor_name(vendor));
    set_flag(card, "level_zero", same(vendor, VENDOR_INTEL));
    cards_add(diagnosis, card);
}

/* Windows keeps the drivers of cards that are gone, and runtimes arrive as other packages'
 * dependencies. So one sign alone counts only where no GPU is known otherwise. */
void cards_infer_under_wsl2(struct diagnosis *diagnosis)
{
    const json_t *windows_drivers = get(diagnosis->facts, "pci.windows_drivers");
    for (size_t i = 0; i < COUNT_OF(vendors); i++)
        if (array_has_string(windows_drivers, vendors[i]) && has_runtime(diagnosis, vendors[i]))
            add_card(diagnosis, vendors[i]);
    if (any_card_may_compute(diagnosis))
        return;
    for (size_t i = 0; i < COUNT_OF(vendors); i++)
        if (json_array_size(windows_drivers)
                ? array_has_string(windows_drivers, vendors[i])
                : node_at(diagnosis, "/dev/dxg") && has_runtime(diagnosis, vendors[i]))
            add_card(diagnosis, vendors[i]);
}
