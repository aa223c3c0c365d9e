#include "survey/device_list.h"

#include "base/apis.h"
#include "base/utf8.h"
#include "base/vendors.h"
#include "report/outcome.h"

json_t *survey_discover(const struct api_probe *api, const json_t *environment)
{
    json_t *facts = api->discover(environment);
    set_string(facts, "api", api->id);
    set(facts, "devices", json_array());
    return facts;
}

static const char *file_of(const json_t *driver)
{
    return get_string(driver, has(driver, "path") ? "path" : "library");
}

json_t *site_request(const struct site *site, const struct api_probe *api)
{
    return json_pack("{ss sO*}", "api", api->id, "setup", site->setup);
}

static void start_site(struct roster *roster, struct pool *pool, json_t *driver, bool alone)
{
    const struct survey *survey = roster->survey;
    struct site *site = &roster->sites[roster->site_count++];
    site->driver = driver;
    site->environment = survey->environment ? json_deep_copy(survey->environment) : json_object();
    json_auto_t *just_this = json_pack("[O*]", driver);
    site->setup =
        json_deep_copy(get(alone && has(driver, "setup") ? driver : survey->facts, "setup"));
    if (survey->other_apis && survey->reason_to_only_list)
        set_flag(site->setup, "no_context", true);
    if (alone && survey->api->restrict_to)
        json_object_update_new(site->environment,
                               survey->api->restrict_to(survey->facts, just_this, NULL));
    if (alone && !survey->api->restrict_to && !survey->api->is_app) {
        site->setup = site->setup ? site->setup : json_object();
        set_string(site->setup, "driver", file_of(driver));
    }
    json_auto_t *request = site_request(site, survey->api);
    set_string(request, "only_driver", file_of(driver));
    site->lister = worker_start(pool, site->environment);
    site->listing = set(alone ? driver : survey->facts, "listing",
                        worker_ask(site->lister, request, api_title(survey->api->id)));
}

void roster_begin(struct roster *roster, struct survey *survey, struct pool *pool)
{
    survey->facts = survey_discover(survey->api, survey->environment);
    const json_t *drivers = get(survey->facts, "drivers");
    size_t driver_count = json_array_size(drivers);
    *roster = (struct roster){.survey = survey,
                              .sites = must_alloc(driver_count + 1, sizeof *roster->sites)};
    bool is_single = driver_count == 1 && !survey->api->is_app;
    start_site(roster, pool, is_single ? json_array_get(drivers, 0) : NULL, false);
    if (is_single || !(survey->isolate || get_flag(survey->facts, "apart")) ||
        !survey->api->isolates_drivers || !has(survey->facts, "loader.path"))
        return;
    FOR_EACH (driver, drivers)
        if (!utf8_was_repaired(get_string(driver, "library")))
            start_site(roster, pool, driver, true);
}

static bool is_same_device(const json_t *a, const json_t *b)
{
    static const char *const identity[] = {"name",    "type", "platform",
                                           "library", "pci",  "driver_version"};
    for (size_t i = 0; i < COUNT_OF(identity); i++)
        if (!string_is(a, identity[i], get_string(b, identity[i])))
            return false;
    return true;
}

static struct roster_entry *add_entry(struct roster *roster, const json_t *listed, bool as_given)
{
    const struct survey *survey = roster->survey;
    json_t *device = append(survey->facts, "devices", json_object());
    AUTO_FREE char *labelled = format("%s:%s", survey->api->id, get_string(listed, "label"));
    if (has(listed, "label") && !find_by(get(survey->facts, "devices"), "id", labelled))
        set_string(device, "id", labelled);
    else
        set_format(device, "id", "%s:%zu", survey->api->id, roster->entry_count);
    set_string(device, "api", survey->api->id);
    json_object_update_missing(device, (json_t *)listed);
    json_object_del(device, "index");
    set_flag(device, "as_given", as_given);
    roster->entries =
        must_resize(roster->entries, roster->entry_count + 1, sizeof *roster->entries);
    struct roster_entry *entry = &roster->entries[roster->entry_count++];
    *entry = (struct roster_entry){.device = device};
    return entry;
}

static struct sighting sight(struct roster_entry *entry, struct site *site, const json_t *listed)
{
    set_string(entry->device, "driver", get_string(site->driver, "library"));
    return (struct sighting){site, get_integer(listed, "index")};
}

static void merge_lone_site(struct roster *roster, struct site *site)
{
    FOR_EACH (listed, get(site->listing, "result.devices")) {
        struct roster_entry *entry = NULL;
        if (get_flag(roster->survey->facts, "apart")) {
            entry = add_entry(roster, listed, true);
            entry->together = sight(entry, site, listed);
            continue;
        }
        for (size_t i = 0; i < roster->entry_count && !entry; i++)
            if (!roster->entries[i].alone.site && is_same_device(roster->entries[i].device, listed))
                entry = &roster->entries[i];
        if (!entry && roster->survey->api->is_app && run_finished(roster->sites[0].listing) &&
            get_flag(roster->sites[0].listing, "result.loaded"))
            continue;
        if (!entry)
            entry = add_entry(roster, listed, false);
        entry->alone = sight(entry, site, listed);
    }
}

void roster_merge(struct roster *roster)
{
    struct site *together = &roster->sites[0];
    /* A preloaded implementation answers whichever driver is registered. */
    bool has_lone_sites =
        roster->site_count > 1 && !has(together->listing, "result.loader.preloaded");
    if (run_finished(together->listing) || !has_lone_sites) {
        FOR_EACH (listed, get(together->listing, "result.devices")) {
            struct roster_entry *entry = add_entry(roster, listed, true);
            entry->together = sight(entry, together, listed);
        }
    }
    for (size_t i = 1; has_lone_sites && i < roster->site_count; i++)
        merge_lone_site(roster, &roster->sites[i]);
    for (size_t i = 0; i < roster->site_count; i++) {
        json_t *result = get(roster->sites[i].listing, "result");
        set_integer(result, "device_count", (long long)get_count(result, "devices"));
        json_object_del(result, "devices");
    }
}

static void ask_why(const struct roster *roster, struct pool *pool, json_t *driver)
{
    const char *api = roster->survey->api->id;
    json_auto_t *request = site_request(&roster->sites[0], roster->survey->api);
    set_string(request, "explain", file_of(driver));
    if (!has(driver, "in_company"))
        set(driver, "in_company",
            worker_ask(worker_start(pool, roster->sites[0].environment), request, api_title(api)));
}

/* Where drivers do not run alone, only a maker's card that is present and unlisted is worth asking
 * about. */
static bool misses_its_card(const struct survey *survey, const json_t *driver)
{
    FOR_EACH (gpu, survey->gpus)
        if (driver_serves_vendor(get_string(driver, "library"), get_string(gpu, "vendor_id")) &&
            !find_by(get(survey->facts, "devices"), "vendor_id", get_string(gpu, "vendor_id")))
            return true;
    return false;
}

void roster_explain_losses(struct roster *roster, struct pool *pool)
{
    const json_t *facts = roster->survey->facts;
    if (!run_finished(roster->sites[0].listing) || !has(facts, "loader.path") ||
        roster->survey->api->is_app)
        return;
    for (size_t i = 0; i < roster->entry_count; i++)
        if (!roster->entries[i].together.site)
            ask_why(roster, pool, roster->entries[i].alone.site->driver);
    FOR_EACH (driver, get(facts, "drivers"))
        if (!listing_of_driver(facts, driver) && misses_its_card(roster->survey, driver))
            ask_why(roster, pool, driver);
}

void roster_begin_measuring(struct roster *roster, struct pool *pool)
{
    const struct survey *survey = roster->survey;
    if (!survey->api->measure_memory || !roster->entry_count ||
        !run_finished(roster->sites[0].listing) || survey->other_apis)
        return;
    json_auto_t *request = site_request(&roster->sites[0], survey->api);
    set_flag(request, "measure_memory", true);
    set(survey->facts, "measuring",
        worker_ask(worker_start(pool, roster->sites[0].environment), request,
                   api_title(survey->api->id)));
}

void roster_finish_measuring(struct roster *roster)
{
    json_t *result = get(roster->survey->facts, "measuring.result");
    for (size_t i = 0; i < roster->entry_count; i++) {
        const struct roster_entry *entry = &roster->entries[i];
        const json_t *measured =
            json_array_get(get(result, "devices"), (size_t)entry->together.index);
        if (entry->together.site && measured && is_same_device(entry->device, measured)) {
            set_from(entry->device, "memory_free", measured);
            set_from(entry->device, "memory_free_measured", measured);
        }
    }
    json_object_del(result, "devices");
}

void roster_release(struct roster *roster)
{
    for (size_t i = 0; i < roster->site_count; i++) {
        worker_dismiss(roster->sites[i].lister);
        json_decref(roster->sites[i].environment);
        json_decref(roster->sites[i].setup);
    }
    FOR_EACH (driver, get(roster->survey->facts, "drivers"))
        json_object_del(driver, "setup");
    free(roster->sites);
    free(roster->entries);
}
