#include "compare/owners.h"

#include <string.h>

#include "base/apis.h"
#include "base/selector.h"
#include "compare/profile.h"
#include "knowledge/variables.h"
#include "report/reading.h"

void of_object(struct profile *profile, const struct aspect *aspect, const json_t *report)
{
    const json_t *object = aspect->within ? get(report, aspect->within) : report;
    /* A pass on CPUs alone is not the pass that a machine with a GPU had. */
    if (aspect->part == PART_VERDICT && is_cpu_only(report))
        profile_record(profile, aspect, &(struct owner){.fallback = "ready (CPU only)"});
    else if (json_is_object(object))
        profile_record(profile, aspect, &(struct owner){.object = object});
}

/* "libpocl.so" for "/usr/lib/libpocl.so.2.10.0", so that a new release is a change of one thing. */
static char *library_stem(const char *path)
{
    const char *folder_end = strrchr(base_name(path), '\\');
    const char *name = folder_end ? folder_end + 1 : base_name(path);
    const char *version = strstr(name, ".so.");
    return must_copy_bytes(name, version ? (size_t)(version - name) + strlen(".so") : strlen(name));
}

void of_each_member(struct profile *profile, const struct aspect *aspect, const json_t *report)
{
    json_t *members = get(report, aspect->within);
    if (json_is_object(members))
        profile_looked_at(profile, aspect, NULL);
    FOR_EACH_MEMBER (name, value, members) {
        AUTO_FREE char *stem = library_stem(name);
        /* Of a library's copies the first is loaded. */
        profile_record(
            profile, aspect,
            &(struct owner){.object = json_is_array(value) ? json_array_get(value, 0) : value,
                            .title = name,
                            .name = stem});
    }
}

static bool is_scratch_setting(const char *name, const char *value)
{
    return (contains(name, "CACHE") || contains(name, "_DIRECTORY")) &&
           (contains(value, "/tmp") || contains(value, "/scratch") ||
            starts_with(value, "/dev/shm/") || starts_with(value, "/run/"));
}

/* Null if the value stands as it is. */
static char *gist_of_variable(const json_t *report, const char *name, const char *value)
{
    if (is_scratch_setting(name, value))
        return must_copy("a scratch folder");
    bool is_list_of_indices = *value && !value[strspn(value, "0123456789,")];
    if (!has(report, "facts.variables.scheduler") || !variable_is_mask(name) || !is_list_of_indices)
        return NULL;
    AUTO_STRINGS struct strings indices = strings_split(value, ",");
    return format("%zu of the scheduler's choice", indices.count);
}

void of_each_variable(struct profile *profile, const struct aspect *aspect, const json_t *report)
{
    json_t *values = get(report, aspect->within);
    if (json_is_object(values))
        profile_looked_at(profile, aspect, NULL);
    FOR_EACH_MEMBER (name, value, values) {
        const struct known_variable *known = known_variable(name);
        AUTO_FREE char *gist = gist_of_variable(report, name, string_of(value));
        profile_record(profile, aspect,
                       &(struct owner){.object = gist ? NULL : value,
                                       .fallback = gist,
                                       .title = name,
                                       .name = name,
                                       .apis = known ? known->apis : NULL});
    }
}

/* A card's name may come from its driver, and go with it. */
static char *title_of_card(const json_t *card)
{
    if (!has(card, "device_id"))
        return must_copy(get_string(card, "name"));
    return format("%s:%s", get_string(card, "vendor_id"), get_string(card, "device_id"));
}

void of_each_card(struct profile *profile, const struct aspect *aspect, const json_t *report)
{
    if (!aspect->member)
        profile_looked_at(profile, aspect, NULL);
    FOR_EACH (card, get(report, "cards")) {
        AUTO_FREE char *title = title_of_card(card);
        profile_record(
            profile, aspect,
            &(struct owner){.object = card,
                            .title = title,
                            .shown_as = get_string(card, "name"),
                            .scope = aspect->member ? title : NULL,
                            .fallback = aspect->absence == ABSENCE_COUNTS ? "none" : NULL,
                            .name = get_string(card, "name")});
    }
}

void of_each_api(struct profile *profile, const struct aspect *aspect, const json_t *report)
{
    FOR_EACH_MEMBER (id, api, get(report, "facts.apis")) {
        AUTO_FREE char *stem = library_stem(get_string(api, "loader.name"));
        if (!same(id, API_GGML))
            profile_record(
                profile, aspect,
                &(struct owner){
                    .object = api, .title = api_title(id), .scope = id, .apis = id, .name = stem});
    }
}

void of_each_api_library(struct profile *profile, const struct aspect *aspect, const json_t *report)
{
    FOR_EACH_MEMBER (id, api, get(report, "facts.apis")) {
        profile_looked_at(profile, aspect, id);
        FOR_EACH (entry, same(id, API_GGML) ? NULL : get(api, aspect->within)) {
            const char *library = get_string(entry, "library");
            AUTO_FREE char *stem = library_stem(library);
            AUTO_FREE char *title = format("%s, %s", stem, api_title(id));
            if (!string_is(api, "loader.name", library))
                profile_record(profile, aspect,
                               &(struct owner){.object = entry,
                                               .title = title,
                                               .scope = id,
                                               .fallback = "registered, but not found",
                                               .apis = id,
                                               .name = stem});
        }
    }
}

static void record_backend(struct profile *profile, const struct aspect *aspect,
                           const json_t *backend, const json_t *object)
{
    AUTO_FREE char *stem = library_stem(get_string(backend, "path"));
    profile_record(profile, aspect,
                   &(struct owner){.object = object,
                                   .title = backend_title(get_string(backend, "name")),
                                   .apis = API_GGML,
                                   .name = stem});
}

void of_each_backend(struct profile *profile, const struct aspect *aspect, const json_t *report)
{
    if (has(report, "facts.app"))
        profile_looked_at(profile, aspect, NULL);
    FOR_EACH (backend, get(report, "facts.app.backends"))
        record_backend(profile, aspect, backend, backend);
}

void of_each_backends_code(struct profile *profile, const struct aspect *aspect,
                           const json_t *report)
{
    FOR_EACH (backend, get(report, "facts.app.backends")) {
        AUTO_STRINGS struct strings names = {0};
        FOR_EACH (target, get(backend, "device_code.targets")) {
            AUTO_FREE char *name = format(
                "%s%s", get_string(target, has(target, "processor") ? "processor" : "target"),
                string_is(target, "format", "PTX") ? " (PTX)" : "");
            strings_add_unique(&names, name);
        }
        json_auto_t *list = new_string_array(&names);
        record_backend(profile, aspect, backend, list);
    }
}

static char *title_of_device(const json_t *device)
{
    bool is_apps = string_is(device, "api", API_GGML);
    return format("%s (%s%s)", get_string(device, "name"), is_apps ? "ggml " : "",
                  is_apps ? backend_title(get_string(device, "backend"))
                          : api_title(get_string(device, "api")));
}

static void record_device(struct profile *profile, const struct aspect *aspect,
                          const json_t *device, const json_t *object, const char *scope)
{
    /* Naming the device is most of the work, and in vain where there is nothing to record. */
    if (aspect->absence == ABSENCE_IS_UNKNOWN && aspect->member && !has(object, aspect->member))
        return;
    AUTO_FREE char *title = title_of_device(device);
    AUTO_FREE char *driver = library_stem(get_string(device, "driver"));
    profile_record(profile, aspect,
                   &(struct owner){.object = object,
                                   .title = title,
                                   .scope = scope ? scope : title,
                                   .apis = get_string(device, "api"),
                                   .name = *driver ? driver : get_string(device, "name")});
}

void of_each_device(struct profile *profile, const struct aspect *aspect, const json_t *report)
{
    FOR_EACH_MEMBER (id, api, get(report, "facts.apis"))
        if (!get_flag(report, "request.no_load"))
            profile_looked_at(profile, aspect, id);
    FOR_EACH (device, get(report, "devices"))
        record_device(profile, aspect, device, device, get_string(device, "api"));
}

/* What a CPU device says of its memory follows what is free. */
void of_each_gpu(struct profile *profile, const struct aspect *aspect, const json_t *report)
{
    FOR_EACH (device, get(report, "devices"))
        if (!string_is(device, "type", "cpu"))
            record_device(profile, aspect, device, device, NULL);
}

void of_each_tested_device(struct profile *profile, const struct aspect *aspect,
                           const json_t *report)
{
    FOR_EACH (device, get(report, "devices")) {
        const json_t *as_given = get(device, "as_given");
        json_auto_t *state = json_object();
        set_format(state, aspect->member, "%s%s", get_string(device, aspect->member),
                   json_is_false(as_given) ? ", with its driver alone" : "");
        if (!string_is(device, "status", "listed"))
            record_device(profile, aspect, device, state, NULL);
    }
}

void of_each_plan(struct profile *profile, const struct aspect *aspect, const json_t *report)
{
    AUTO_FREE char *ops = array_join(get(report, "request.ops"), ",");
    AUTO_FREE char *types = array_join(get(report, "request.types"), ",");
    FOR_EACH (device, get(report, "devices")) {
        if (!string_is(device, "status", "ok") || has(device, "skipped") || has(device, "spared"))
            continue;
        AUTO_FREE char *title = title_of_device(device);
        AUTO_FREE char *plan =
            format("%s %s %s %s %s %s %s", title, get_string(report, "doctor_version"),
                   get_string(device, "level"), ops, types, get_string(report, "request.case"),
                   base_name(get_string(report, "facts.model.path")));
        record_device(profile, aspect, device, device, plan);
    }
}

/* Keys hold indices and addresses, which move. What they point to does not. */
static char *place_of_finding(const json_t *report, const json_t *finding)
{
    const json_t *device = find_by(get(report, "devices"), "id", get_string(finding, "device"));
    const json_t *card = find_by(get(report, "cards"), "key", get_string(finding, "card"));
    const char *at = strchr(get_string(finding, "key"), '@');
    AUTO_FREE char *scope = at ? must_copy_bytes(at + 1, strcspn(at + 1, "#~")) : must_copy("");
    char address[PCI_ADDRESS_SIZE];
    if (!device)
        device = find_by(get(report, "devices"), "id", scope);
    if (!card && pci_address_normalise(scope, address))
        card = find_by(get(report, "cards"), "pci", address);
    if (device && (contains(scope, get_string(device, "id")) || !*scope))
        return title_of_device(device);
    if (card && (contains(scope, ":") || starts_with(scope, "/dev/")))
        return format("%s%s%s", get_string(card, "name"), has(finding, "api") ? ", " : "",
                      api_title(get_string(finding, "api")));
    return library_stem(scope);
}

/* Stacks and messages hold addresses, and a hang is caught anywhere. */
static char *state_of_finding(const json_t *finding)
{
    const char *how =
        get_string(finding, has(finding, "crash.type") ? "crash.type" : "crash.signal");
    const char *first_case = get_string(finding, "case");
    return format("%s%s%s%s%.*s%s", get_string(finding, "severity"), *how ? ", " : "", how,
                  *first_case ? ", in " : "",
                  (int)strspn(first_case, "abcdefghijklmnopqrstuvwxyz_"), first_case,
                  get_flag(finding, "ignored") ? ", ignored" : "");
}

void of_each_finding(struct profile *profile, const struct aspect *aspect, const json_t *report)
{
    static const char follow_free_memory[] = "free-memory-not-measured memory-not-tested";
    profile_looked_at(profile, aspect, NULL);
    FOR_EACH (finding, get(report, "findings")) {
        const char *id = get_string(finding, "id");
        if (string_is(finding, "severity", "info") && contains_word(follow_free_memory, id))
            continue;
        AUTO_FREE char *place = place_of_finding(report, finding);
        AUTO_FREE char *title = format("%s%s%s", id, *place ? " of " : "", place);
        AUTO_FREE char *state = state_of_finding(finding);
        AUTO_TEXT struct text apis = {0};
        text_addf(&apis, "%s %s", get_string(finding, "api"), get_string(finding, "backend"));
        FOR_EACH (gap, get(finding, "explains"))
            text_addf(&apis, " %s", get_string(gap, "api"));
        profile_record(
            profile, aspect,
            &(struct owner){
                .title = title, .fallback = state, .apis = text_view(&apis), .finding = finding});
    }
}
