#include "diagnose/inventory.h"

#include "base/apis.h"
#include "diagnose/cards.h"
#include "diagnose/evidence.h"
#include "diagnose/ggml_vulkan.h"
#include "diagnose/windows_fixes.h"
#include "diagnose/wsl_cards.h"
#include "report/outcome.h"
#include "report/sharing.h"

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
            !has(check, "result.wrong") && get_count(check, "result.deaths") <= 1 &&
            contains(get_string(check, "output"), "out of memory"));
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

/* To the rules, a device that the filter left nothing is one that was only listed. It keeps its
 * check only while nothing else has judged its card, which they then take as untested. */
static void set_aside_if_filtered_out(const struct diagnosis *diagnosis, json_t *device)
{
    const json_t *checks = get(device, "checks");
    if (!checks || !has(device, "skipped") || !string_is(device, "status", "listed"))
        return;
    set(device, "empty_check", json_incref(json_array_get(checks, json_array_size(checks) - 1)));
    if (string_is(device, "api", "ggml") || card_is_ready(diagnosis, get_string(device, "card")))
        json_object_del(device, "checks");
}

static void set_aside(json_t *device, const char *reason)
{
    set_string(device, "status", "listed");
    set_string(device, "skipped", reason);
    json_object_del(device, "checks");
}

static void set_aside_if_without_kernels(json_t *device)
{
    const json_t *check = json_array_get(get(device, "checks"), 0);
    const json_t *error = json_array_get(get(check, "result.errors"), 0);
    if (!string_is(device, "status", "failed") || get_integer(check, "result.cases.passed") ||
        has(check, "result.wrong") ||
        !string_is(error ? error : get(check, "last"), "step", COMPILE_STEP))
        return;
    AUTO_FREE char *how = error ? describe_failure(error) : describe_crash(get(check, "crash"));
    AUTO_FREE char *reason = format("doctor's kernels could not be compiled for it (%s)", how);
    set_aside(device, reason);
    set_flag(device, "untested", true);
}

/* The device that ggml takes in this one's place: the same GPU under another driver. */
static const json_t *preferred_twin(const struct diagnosis *diagnosis, const json_t *choice,
                                    const json_t *device)
{
    const json_t *taken = get(choice, "devices");
    FOR_EACH (id, array_has_string(taken, get_string(device, "id")) ? NULL : taken) {
        const json_t *twin = find_by(diagnosis->devices, "id", string_of(id));
        if (has(device, "uuid") && string_is(twin, "uuid", get_string(device, "uuid")))
            return twin;
    }
    return NULL;
}

/* doctor's kernel asks less of a Vulkan device than ggml's do, so its passing is not enough. */
static void set_aside_if_useless_to_ggml(const struct diagnosis *diagnosis, const json_t *choice,
                                         json_t *device)
{
    if (!string_is(device, "api", "vulkan") || !string_is(device, "status", "ok"))
        return;
    const json_t *dropped = find_by(get(choice, "dropped"), "device", get_string(device, "id"));
    const json_t *twin = preferred_twin(diagnosis, choice, device);
    if (!dropped && !string_is(twin, "status", "failed"))
        return;
    AUTO_FREE char *reason =
        dropped ? format("ggml cannot use it, as %s", get_string(dropped, "reason"))
                : format("ggml takes %s for this card", get_string(twin, "id"));
    set_aside(device, reason);
}

/* Only the card tells which GPUs are integrated, since most builds of ggml do not say. */
static void count_page_cache_as_free(const struct diagnosis *diagnosis, json_t *device)
{
    const json_t *card = find_by(diagnosis->cards, "key", get_string(device, "card"));
    if (!get_flag(device, "memory_free_measured") || !card_is_integrated(diagnosis, card) ||
        diagnosis_is_of_windows(diagnosis))
        return;
    long long host_available = get_integer(diagnosis->facts, "system.memory.available");
    set_integer(device, "memory_free", integrated_free_memory(device, host_available));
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
    wsl_cards_infer(diagnosis);
    FOR_EACH (device, diagnosis->devices)
        count_page_cache_as_free(diagnosis, device);
    FOR_EACH (device, diagnosis->devices)
        set_string(device, "status", status_of(diagnosis, device));
    json_auto_t *choice = ggml_vulkan_choice(diagnosis->facts);
    FOR_EACH (device, diagnosis->devices) {
        set_aside_if_without_kernels(device);
        set_aside_if_useless_to_ggml(diagnosis, choice, device);
    }
    FOR_EACH (device, diagnosis->devices)
        set_aside_if_filtered_out(diagnosis, device);
}

/* A check that only repeats a failure with the driver alone ends at its first death. */
static const json_t *telling_check(const json_t *device)
{
    const json_t *checks = get(device, "checks");
    const json_t *failed = NULL;
    FOR_EACH (check, checks)
        if (check_failed(check) && (!failed || !get_flag(check, "alone")))
            failed = check;
    if (failed)
        return failed;
    return checks ? json_array_get(checks, json_array_size(checks) - 1)
                  : get(device, "empty_check");
}

/* {op: {type: counts}}, without the counts that are 0. */
static json_t *count_by_op_and_type(json_t *outcomes)
{
    json_t *ops = json_object();
    const char *op = NULL, *type = NULL, *key = NULL;
    json_t *types = NULL, *marks = NULL, *count = NULL;
    json_object_foreach (outcomes, op, types) {
        json_t *row = set(ops, op, json_object());
        json_object_foreach (types, type, marks) {
            json_auto_t *counts = count_marks(string_of(marks));
            json_t *cell = set(row, type, json_object());
            json_object_foreach (counts, key, count)
                if (json_integer_value(count))
                    set_from(cell, key, counts);
        }
    }
    return ops;
}

json_t *inventory_devices(const struct diagnosis *diagnosis)
{
    json_t *devices = json_array();
    FOR_EACH (known, diagnosis->devices) {
        const json_t *check = telling_check(known);
        json_t *device = json_copy(known);
        json_object_del(device, "checks");
        json_object_del(device, "empty_check");
        set_from(device, "level", check);
        if (run_was_cut_short(check) && !check_failed(check))
            set_format(device, "skipped", "cut short: %s", get_string(check, "reason"));
        else if (check_ran_nothing(check) && !has(device, "skipped"))
            set_string(device, "skipped", "it supports no case");
        json_object_update(set(device, "cases", count_marks("")), get(check, "result.cases"));
        if (json_object_size(get(check, "result.outcomes")))
            set(device, "ops", count_by_op_and_type(get(check, "result.outcomes")));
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
