#include "diagnose/inventory.h"

#include "base/names.h"
#include "diagnose/cards.h"
#include "survey/outcome.h"

/* Less than this is too little for a driver to make a context in. */
#define SCARCE_BYTES ((long long)1 << 30)

static bool shows_other_users(const json_t *view)
{
    long long available = get_integer(view, "memory_free");
    return get_flag(view, "held_exclusively") ||
           (get_flag(view, "memory_free_measured") && available < SCARCE_BYTES &&
            available < get_integer(view, "memory_total") / 4);
}

/* The same error codes come from a broken driver, so something else must show the other users. */
static bool is_used_by_others(const struct diagnosis *diagnosis, const json_t *device,
                              const json_t *check)
{
    FOR_EACH (error, get(check, "result.errors"))
        if (get_flag(error, "occupied"))
            return true;
    FOR_EACH (view, diagnosis->devices)
        if ((view == device ||
             (has(device, "card") && string_is(view, "card", get_string(device, "card")))) &&
            shows_other_users(view))
            return true;
    return shows_other_users(get(check, "result.usage"));
}

/* ggml does not return such an error: it prints it and aborts. */
static bool could_be_contention(const json_t *device, const json_t *check)
{
    return check_met_contention(check) ||
           (string_is(device, "api", "ggml") && string_is(check, "crash.signal", "SIGABRT") &&
            !has(check, "result.wrong") && contains(get_string(check, "output"), "out of memory"));
}

static const char *status_of(const struct diagnosis *diagnosis, const json_t *device)
{
    if (!device_failed_check(device))
        return device_passed(device) ? "ok" : "listed";
    FOR_EACH (check, get(device, "checks"))
        if (check_failed(check) &&
            !(could_be_contention(device, check) && is_used_by_others(diagnosis, device, check)))
            return "failed";
    return "busy";
}

void inventory_take(struct diagnosis *diagnosis)
{
    const char *id = NULL;
    json_t *api = NULL;
    json_object_foreach (get(diagnosis->facts, "apis"), id, api) {
        if (!same(id, "ggml"))
            json_array_append(diagnosis->apis, api);
        FOR_EACH (device, get(api, "devices"))
            json_array_append_new(diagnosis->devices, json_copy(device));
    }
    cards_join(diagnosis);
    FOR_EACH (device, diagnosis->devices)
        set_string(device, "status", status_of(diagnosis, device));
}

json_t *inventory_devices(const struct diagnosis *diagnosis)
{
    static const char *const counts[] = {"passed", "failed", "unsupported"};
    json_t *devices = json_array();
    FOR_EACH (known, diagnosis->devices) {
        const json_t *checks = get(known, "checks");
        const json_t *check = device_failed_check(known);
        check = check ? check : json_array_get(checks, json_array_size(checks) - 1);
        json_t *device = json_copy(known);
        json_object_del(device, "checks");
        set_from(device, "level", check);
        if (run_was_cut_short(check) && !check_failed(check))
            set_format(device, "skipped", "cut short: %s", get_string(check, "reason"));
        json_t *cases = set(device, "cases", json_object());
        for (size_t i = 0; i < COUNT_OF(counts); i++)
            set_integer(cases, counts[i], get_integer(get(check, "result.cases"), counts[i]));
        json_array_append_new(devices, device);
    }
    return devices;
}

bool runtime_has_loader(const json_t *api)
{
    return has(api, "listing.result.loader.path") || has(api, "loader.path");
}

static char *device_summary(const json_t *api)
{
    AUTO_STRINGS struct strings types = {0};
    long long count = 0;
    FOR_EACH (device, get(api, "devices")) {
        if (get_flag(device, "as_given")) {
            strings_add_unique(&types, type_title(get_string(device, "type")));
            count++;
        }
    }
    AUTO_FREE char *joined = strings_join(&types, ", ");
    return count ? format("%lld device%s (%s)", count, plural(count), joined) : NULL;
}

char *runtime_summary(const json_t *api)
{
    const json_t *listing = get(api, "listing");
    long long drivers = (long long)get_count(api, "drivers");
    if (!runtime_has_loader(api))
        return must_copy("no loader");
    if (has(listing, "result.loader.error") || has(listing, "result.loader.missing_symbols"))
        return must_copy("unusable loader");
    if (run_died(listing))
        return must_copy(string_is(listing, "crash.kind", "hang") ? "hangs" : "crashes");
    if (run_was_cut_short(listing))
        return must_copy("not listed");
    char *devices = device_summary(api);
    if (devices)
        return devices;
    if (!listing && string_is(json_array_get(get(api, "drivers"), 0), "library",
                              get_string(api, "loader.name")))
        return must_copy("installed");
    if (get_flag(listing, "result.unknown_release"))
        return must_copy("a release that doctor cannot list");
    if (!listing && drivers)
        return format("%lld driver%s, not loaded", drivers, plural(drivers));
    return must_copy(drivers ? "no device" : "no driver");
}

json_t *inventory_runtimes(const struct diagnosis *diagnosis)
{
    json_t *runtimes = json_array();
    FOR_EACH (api, diagnosis->apis) {
        AUTO_FREE char *summary = runtime_summary(api);
        json_array_append_new(runtimes,
                              json_pack("{ss sb ss}", "api", get_string(api, "api"), "installed",
                                        runtime_has_loader(api), "summary", summary));
    }
    return runtimes;
}
