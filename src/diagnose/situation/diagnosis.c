#include "diagnose/situation/diagnosis.h"

const struct api *diagnosis_api(const struct diagnosis *diagnosis, const char *id)
{
    static struct api unexamined;
    FOR_ALL (api, diagnosis->apis)
        if (same(api->id, id))
            return api;
    if (!unexamined.id)
        unexamined = api_of(NULL);
    return same(id, API_GGML) ? &diagnosis->ggml : &unexamined;
}

const struct device *device_with_id(const struct diagnosis *diagnosis, const char *id)
{
    FOR_ALL (device, diagnosis->devices)
        if (same(device->id, id))
            return device;
    return NULL;
}

const struct device *device_on(const struct diagnosis *diagnosis, const struct card *card,
                               enum device_status status)
{
    FOR_ALL (device, diagnosis->devices)
        if (card && device->card == card && device->status == status)
            return device;
    return NULL;
}

const struct card *card_with_key(const struct diagnosis *diagnosis, const char *key)
{
    FOR_ALL (card, diagnosis->cards)
        if (same(card->key, key))
            return card;
    return NULL;
}

const struct card *card_from(const struct diagnosis *diagnosis, const char *vendor)
{
    FOR_ALL (card, diagnosis->cards)
        if (same(card->vendor_id, vendor))
            return card;
    return NULL;
}

char *finding_key(enum finding_kind kind, const char *scope)
{
    return format("%s%s%s", kind_rows[kind].id, scope ? "@" : "", scope ? scope : "");
}

void finding_index_add(json_t *index, const struct finding *finding)
{
    json_object_set_new_nocheck(index, finding->key, json_integer((intptr_t)finding));
}

struct finding *finding_index_get(const json_t *index, const char *key)
{
    return (struct finding *)(intptr_t)json_integer_value(json_object_get(index, key));
}

const struct finding *finding_with_key(const struct diagnosis *diagnosis, const char *key)
{
    return finding_index_get(diagnosis->findings_by_key, key);
}

const struct finding *finding_with_scope(const struct diagnosis *diagnosis, enum finding_kind kind,
                                         const char *scope)
{
    AUTO_FREE char *key = finding_key(kind, scope);
    return finding_with_key(diagnosis, key);
}

const struct finding *finding_of_kind(const struct diagnosis *diagnosis, enum finding_kind kind)
{
    FOR_ALL (finding, diagnosis->findings)
        if (finding->kind == kind)
            return finding;
    return NULL;
}

bool card_is_ready(const struct diagnosis *diagnosis, const struct card *card)
{
    FOR_ALL (device, diagnosis->devices)
        if (card && device->card == card && device_is_ready(device))
            return true;
    return false;
}

bool device_works(const struct diagnosis *diagnosis, const struct device *device)
{
    return diagnosis->request.runs_kernels ? device_is_ready(device) : device->as_given;
}

bool bus_shows_all_gpus(const struct diagnosis *diagnosis)
{
    return get_flag(diagnosis->facts, "pci.visible") && !diagnosis->is_wsl2;
}

const char *diagnosis_text(struct diagnosis *diagnosis, const char *pattern, ...)
{
    AUTO_TEXT struct text text = {0};
    va_list arguments;
    va_start(arguments, pattern);
    text_addv(&text, pattern, arguments);
    va_end(arguments);
    json_t *string = new_string(text_view(&text));
    json_array_append_new(diagnosis->kept, string);
    return string_of(string);
}

bool selector_matches_card(const struct selector *selector, const struct card *card,
                           const char *api)
{
    json_auto_t *device = json_object();
    set_string(device, "api", api);
    if (card) {
        set_string(device, "type", "gpu");
        set_string(device, "name", card->name);
        set_string(device, "pci", card->pci);
    }
    return selector_matches(selector, device);
}

enum platform diagnosis_platform(const struct diagnosis *diagnosis)
{
    if (diagnosis->is_windows)
        return PLATFORM_WINDOWS;
    if (diagnosis->is_wsl2)
        return PLATFORM_WSL2;
    return diagnosis->is_jetson ? PLATFORM_JETSON : PLATFORM_LINUX;
}
