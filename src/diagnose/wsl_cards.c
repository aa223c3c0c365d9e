#include "diagnose/wsl_cards.h"

#include "base/vendors.h"
#include "diagnose/platform_fixes.h"
#include "diagnose/reach.h"

static const char *const vendors[] = {VENDOR_NVIDIA, VENDOR_AMD, VENDOR_INTEL};

/* Mesa's Vulkan drivers are no sign, since they are installed for all makers at once. */
static bool has_runtime(const struct diagnosis *diagnosis, const char *vendor)
{
    json_auto_t *card = json_pack("{ss}", "vendor_id", vendor);
    FOR_EACH (api, diagnosis->apis)
        if (!string_is(api, "api", "vulkan") && has(makers_driver(api, card), "path"))
            return true;
    return false;
}

static bool has_windows_driver(const struct diagnosis *diagnosis, const char *vendor)
{
    return array_has_string(get(diagnosis->facts, "pci.windows_drivers"), vendor);
}

static bool knows_a_gpu(const struct diagnosis *diagnosis)
{
    FOR_EACH (card, diagnosis->cards)
        if (get_flag(card, "can_compute") || !has(card, "can_compute"))
            return true;
    return false;
}

static void add_card(struct diagnosis *diagnosis, const char *vendor)
{
    if (find_by(diagnosis->cards, "vendor_id", vendor))
        return;
    json_t *card = json_pack("{ss ss ss sb sb}", "vendor_id", vendor, "driver",
                             same(vendor, VENDOR_NVIDIA) ? "nvidia" : "dxgkrnl", "node", "/dev/dxg",
                             "can_compute", true, "inferred", true);
    set_format(card, "key", "card:%zu", json_array_size(diagnosis->cards));
    set_format(card, "name", "%s GPU", vendor_name(vendor));
    set_flag(card, "level_zero", same(vendor, VENDOR_INTEL));
    json_array_append_new(diagnosis->cards, card);
}

/* Windows keeps the drivers of cards that are gone, and runtimes arrive as other packages'
 * dependencies. So one sign alone counts only where no GPU is known otherwise. */
void wsl_cards_infer(struct diagnosis *diagnosis)
{
    if (!diagnosis_is_of_wsl2(diagnosis))
        return;
    for (size_t i = 0; i < COUNT_OF(vendors); i++)
        if (has_windows_driver(diagnosis, vendors[i]) && has_runtime(diagnosis, vendors[i]))
            add_card(diagnosis, vendors[i]);
    if (knows_a_gpu(diagnosis))
        return;
    bool windows_tells = get_count(diagnosis->facts, "pci.windows_drivers");
    bool has_node = find_by(get(diagnosis->facts, "nodes.list"), "path", "/dev/dxg") != NULL;
    for (size_t i = 0; i < COUNT_OF(vendors); i++)
        if (windows_tells ? has_windows_driver(diagnosis, vendors[i])
                          : has_node && has_runtime(diagnosis, vendors[i]))
            add_card(diagnosis, vendors[i]);
}
