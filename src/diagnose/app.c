#include "diagnose/app.h"

#include "base/apis.h"
#include "diagnose/ollama.h"
#include "diagnose/reach.h"
#include "report/outcome.h"

bool app_has_ggml(const struct diagnosis *diagnosis)
{
    return has(diagnosis->facts, "app") && !get_flag(diagnosis->facts, "app.without_ggml");
}

bool app_was_started(const struct diagnosis *diagnosis)
{
    const json_t *ggml = diagnosis_api(diagnosis, "ggml");
    return has(ggml, "listing") && !has(ggml, "not_started") &&
           !has(ggml, "listing.result.loader.missing_symbols");
}

static bool is_for(const struct diagnosis *diagnosis, const char *backend, const json_t *card)
{
    return backend_serves_vendor(backend, get_string(card, "vendor_id")) &&
           !ollama_leaves_out(diagnosis, backend, card);
}

bool app_uses_api(const struct diagnosis *diagnosis, const char *api, const json_t *card)
{
    FOR_EACH (backend, get(diagnosis->facts, "app.backends")) {
        const char *name = get_string(backend, "name");
        if (backend_uses_api(name, api) && (!card || is_for(diagnosis, name, card)))
            return true;
    }
    return false;
}

const char *app_backend_for(const struct diagnosis *diagnosis, const json_t *card, bool reaching)
{
    FOR_EACH (backend, get(diagnosis->facts, "app.backends")) {
        const char *name = get_string(backend, "name");
        bool loads = !library_fault_that_stops(diagnosis, get_string(backend, "path"));
        if (is_for(diagnosis, name, card) &&
            (!reaching || (loads && api_reaches(diagnosis, diagnosis_api(diagnosis, name), card))))
            return name;
    }
    return NULL;
}

bool device_vouches(const struct diagnosis *diagnosis, const json_t *device)
{
    if (app_was_started(diagnosis))
        return string_is(device, "api", "ggml");
    const json_t *card = find_by(diagnosis->cards, "key", get_string(device, "card"));
    /* --device may have left the API of the app's backend unexamined. */
    return !app_has_ggml(diagnosis) || !card ||
           app_backend_for(diagnosis, card, !get_count(diagnosis->request, "devices"));
}

static bool supports_nothing(const json_t *device)
{
    const json_t *check = json_array_get(get(device, "checks"), 0);
    return string_is(device, "status", "listed") && run_finished(check) &&
           !get_integer(check, "result.cases.passed");
}

json_t *app_device_on(const struct diagnosis *diagnosis, const json_t *card, bool must_be_ready)
{
    FOR_EACH (device, diagnosis->devices) {
        bool works = diagnosis_runs_kernels(diagnosis) ? device_is_ready(device)
                                                       : get_flag(device, "as_given");
        if (string_is(device, "api", "ggml") && has(device, "card") && !supports_nothing(device) &&
            !get_flag(device, "left_out") &&
            (!card || string_is(device, "card", get_string(card, "key"))) &&
            (works || !must_be_ready))
            return device;
    }
    return NULL;
}

json_t *library_fault_that_stops(const struct diagnosis *diagnosis, const char *plugin)
{
    FOR_EACH (finding, diagnosis->findings)
        if (get_flag(finding, "stops_plugins") &&
            array_has_string(get(finding, "backends"), plugin))
            return finding;
    return NULL;
}

bool app_is_stopped(const struct diagnosis *diagnosis)
{
    FOR_EACH (finding, diagnosis->findings)
        if (get_flag(finding, "stops_app"))
            return true;
    return false;
}

bool app_has_built_in_cpu(const struct diagnosis *diagnosis)
{
    return get_flag(diagnosis->facts, "app.ollama") &&
           !get_flag(diagnosis->facts, "app.ollama_server");
}

bool current_folder_has_backend(const struct diagnosis *diagnosis, const char *name)
{
    return find_by(get(diagnosis->facts, "app.in_current_folder"), "name", name) != NULL;
}

bool current_folder_serves(const struct diagnosis *diagnosis, const json_t *card, const char *name)
{
    FOR_EACH (plugin, get(diagnosis->facts, "app.in_current_folder"))
        if ((!*name || string_is(plugin, "name", name)) &&
            backend_serves_vendor(get_string(plugin, "name"), get_string(card, "vendor_id")))
            return true;
    return false;
}
