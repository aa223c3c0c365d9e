#include "survey/masks.h"

#include "base/vendors.h"
#include "knowledge/variables.h"
#include "os/environment.h"

static bool lists_card_of(const struct known_variable *mask, const json_t *api,
                          const json_t *device)
{
    FOR_EACH (other, get(api, "devices")) {
        /* Without addresses, any card of the maker's may be this one. */
        const char *key = has(device, "pci") && has(other, "pci") ? "pci" : "vendor_id";
        if (mask_governs(mask, other) && string_is(other, key, get_string(device, key)))
            return true;
    }
    return false;
}

static bool hides(const struct known_variable *mask, const json_t *device, const json_t *apis)
{
    bool has_driver = false;
    FOR_EACH_MEMBER (id, api, apis) {
        if (!contains_word(mask->apis, id))
            continue;
        if (lists_card_of(mask, api, device))
            return false;
        FOR_EACH (driver, get(api, "drivers"))
            has_driver |= has(driver, "path") &&
                          driver_is_makers_own(get_string(driver, "library"), mask->vendor);
    }
    return has_driver;
}

const char *mask_hiding(const json_t *device, const json_t *apis)
{
    if (string_is(device, "type", "cpu"))
        return NULL;
    AUTO_STRINGS struct strings names = environment_names();
    FOR_EACH_STRING (name, names) {
        const struct known_variable *known = known_variable(name);
        if (known && known->vendor && !mask_governs(known, device) &&
            string_is(device, "vendor_id", known->vendor) && hides(known, device, apis))
            return known->pattern;
    }
    return NULL;
}
