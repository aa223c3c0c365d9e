#include "experiment/drivers.h"

static const json_t *counterpart(const json_t *driver, const json_t *api)
{
    const json_t *drivers = get(api, "drivers");
    return has(driver, "path") ? find_by(drivers, "path", get_string(driver, "path"))
                               : find_by(drivers, "library", get_string(driver, "library"));
}

bool drivers_are_kept(const json_t *baseline, const json_t *changed)
{
    FOR_EACH (driver, get(baseline, "drivers")) {
        const json_t *after = counterpart(driver, changed);
        if (!after || (has(after, "unmet_needs") && !has(driver, "unmet_needs")))
            return false;
    }
    return get_count(baseline, "drivers") == get_count(changed, "drivers");
}

static bool has_copy_of(const json_t *api, const json_t *driver)
{
    FOR_EACH (other, get(api, "drivers"))
        if (same(base_name(get_string(other, "library")), base_name(get_string(driver, "library"))))
            return true;
    return counterpart(driver, api) != NULL;
}

static bool lacks_a_driver_of(const json_t *api, const json_t *other)
{
    FOR_EACH (driver, get(other, "drivers"))
        if (!has_copy_of(api, driver))
            return true;
    return false;
}

bool drivers_are_swapped(const json_t *baseline, const json_t *changed)
{
    return lacks_a_driver_of(changed, baseline) && lacks_a_driver_of(baseline, changed);
}
