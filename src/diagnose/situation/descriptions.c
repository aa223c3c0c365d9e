#include "diagnose/situation/descriptions.h"

#include "base/windows_status.h"
#include "diagnose/situation/reach.h"

char *describe_failure(const json_t *failure)
{
    if (!has(failure, "call"))
        return must_copy(get_string(failure, "message"));
    long long code = get_integer(failure, "code");
    AUTO_FREE char *number = code > 0xFFFF ? format("0x%llx", code) : format("%lld", code);
    if (!has(failure, "name"))
        return format("%s returned %s", get_string(failure, "call"), number);
    return format("%s returned %s (%s)", get_string(failure, "call"), get_string(failure, "name"),
                  number);
}

char *describe_faults(const json_t *faults)
{
    struct text text = {0};
    long long total = get_integer(faults, "elements");
    if (has(faults, "unwritten"))
        text_add_item(&text, "; ", "%lld of %lld results never written",
                      get_integer(faults, "unwritten"), total);
    if (has(faults, "not_finite"))
        text_add_item(&text, "; ", "%lld of %lld results NaN or infinite",
                      get_integer(faults, "not_finite"), total);
    if (has(faults, "inexact")) {
        const json_t *worst = json_array_get(get(faults, "examples"), 0);
        text_add_item(&text, "; ",
                      "%lld of %lld results off, the worst in row %lld, column %lld: %.8g instead "
                      "of %.8g (%.2g allowed)",
                      get_integer(faults, "inexact"), total, get_integer(worst, "row"),
                      get_integer(worst, "column"), get_number(worst, "got"),
                      get_number(worst, "expected"), get_number(worst, "bound"));
    }
    long long strays = get_integer(faults, "out_of_bounds.count");
    if (strays)
        text_add_item(&text, "; ",
                      "%lld word%s written out of bounds, the first at index %lld of %lld", strays,
                      plural(strays), get_integer(faults, "out_of_bounds.first"), total);
    return text_take(&text);
}

/* A status's name tells most people little, and they search for its number. */
static char *describe_status(const json_t *crash, const struct windows_code *status)
{
    struct text text = {0};
    const char *module = base_name(get_string(json_array_get(get(crash, "frames"), 0), "module"));
    text_addf(&text, "it dies of %s (0x%08X: %s)", status->name, status->value,
              has(crash, "message") ? get_string(crash, "message") : status->meaning);
    if (*module)
        text_addf(&text, " in %s", module);
    return text_take(&text);
}

char *describe_crash(const json_t *crash)
{
    const char *message = get_string(crash, "message");
    if (string_is(crash, "kind", "exception"))
        return format(*message ? "it throws %s: \"%s\"" : "it throws %s%s",
                      get_string(crash, "type"), message);
    if (string_is(crash, "kind", "exit"))
        return format("it ends the process with status %lld", get_integer(crash, "status"));
    if (string_is(crash, "kind", "hang"))
        return format("it makes %s", message);
    const struct windows_code *status = windows_status_named(get_string(crash, "signal"));
    if (status)
        return describe_status(crash, status);
    if (string_is(crash, "signal", "SIGKILL"))
        return must_copy("it is killed by SIGKILL, which is also how the kernel ends a process "
                         "when memory runs out");
    return format(*message ? "it dies of %s (%s)" : "it dies of %s%s", get_string(crash, "signal"),
                  message);
}

static char *describe_devices(const struct api *api)
{
    AUTO_STRINGS struct strings types = {0};
    long long count = 0;
    FOR_EACH (device, api->devices) {
        if (get_flag(device, "as_given")) {
            strings_add_unique(&types, type_title(get_string(device, "type")));
            count++;
        }
    }
    AUTO_FREE char *joined = strings_join(&types, ", ");
    return count ? format("%lld device%s (%s)", count, plural(count), joined) : NULL;
}

char *describe_runtime(const struct api *api)
{
    struct run listing = api->listing;
    long long drivers = (long long)json_array_size(api->drivers);
    if (!api->has_loader)
        return must_copy("no loader");
    if (has(listing.result, "loader.error") || has(listing.result, "loader.missing_symbols"))
        return must_copy("unusable loader");
    if (listing.died)
        return must_copy(string_is(listing.crash, "kind", "hang") ? "hangs" : "crashes");
    if (listing.cut_short)
        return must_copy("not listed");
    char *devices = describe_devices(api);
    if (devices)
        return devices;
    if (!listing.json && string_is(json_array_get(api->drivers, 0), "library", api->loader_name))
        return must_copy("installed");
    if (get_flag(listing.result, "unknown_release"))
        return must_copy("a release that doctor cannot list");
    if (!listing.json && drivers)
        return format("%lld driver%s, not loaded", drivers, plural(drivers));
    return must_copy(drivers ? "no device" : "no driver");
}

char *reason_for_gap(const struct diagnosis *diagnosis, const struct card *card,
                     const struct api *api)
{
    const struct finding *cause = cause_of_gap(diagnosis, card, api->id);
    if (cause)
        return must_copy(finding_root(cause)->title);
    if (!api->has_loader)
        return must_copy("not installed");
    return api->init_error ? describe_failure(api->init_error)
                           : must_copy("its drivers do not list this card");
}
