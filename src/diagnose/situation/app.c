#include "diagnose/situation/app.h"

#include "diagnose/situation/ollama.h"
#include "diagnose/situation/reach.h"

bool app_was_started(const struct diagnosis *diagnosis)
{
    const struct api *ggml = &diagnosis->ggml;
    return ggml->listing.json && !has(ggml->json, "not_started") &&
           !has(ggml->listing.result, "loader.missing_symbols");
}

static bool is_for(const struct diagnosis *diagnosis, const struct backend *backend,
                   const struct card *card)
{
    return backend_serves_vendor(backend->name, card->vendor_id) &&
           !ollama_leaves_out(diagnosis, backend->name, card);
}

bool app_uses_api(const struct diagnosis *diagnosis, const char *api, const struct card *card)
{
    FOR_ALL (backend, diagnosis->app.backends)
        if (backend_uses_api(backend->name, api) && (!card || is_for(diagnosis, backend, card)))
            return true;
    return false;
}

const char *app_backend_for(const struct diagnosis *diagnosis, const struct card *card,
                            bool reaching)
{
    FOR_ALL (backend, diagnosis->app.backends)
        if (is_for(diagnosis, backend, card) &&
            (!reaching || (!backend->cannot_link && api_reaches(diagnosis, backend->name, card))))
            return backend->name;
    return NULL;
}

bool device_vouches(const struct diagnosis *diagnosis, const struct device *device)
{
    if (app_was_started(diagnosis))
        return device->is_apps;
    /* --device may have left the API of the app's backend unexamined. */
    return !diagnosis->app.has_ggml || !device->card ||
           app_backend_for(diagnosis, device->card, !diagnosis->request.selects_devices);
}

static bool supports_nothing(const struct device *device)
{
    struct run check = run_of(json_array_get(device->checks, 0));
    return device->status == DEVICE_LISTED && check.finished && !check.passed_cases;
}

const struct device *app_device_on(const struct diagnosis *diagnosis, const struct card *card,
                                   bool must_work)
{
    FOR_ALL (device, diagnosis->devices)
        if (device->is_apps && device->card && (!card || device->card == card) &&
            !supports_nothing(device) && !device->left_out &&
            (!must_work || device_works(diagnosis, device)))
            return device;
    return NULL;
}

bool app_lists_device_of(const struct diagnosis *diagnosis, const char *backend)
{
    return find_by(diagnosis->ggml.devices, "backend", backend);
}

const struct finding *library_fault_that_stops(const struct diagnosis *diagnosis,
                                               const char *plugin)
{
    FOR_ALL (finding, diagnosis->findings)
        if (finding->stops_plugins && strings_contain(&finding->backends, plugin))
            return finding;
    return NULL;
}

bool app_lacks_plugins(const struct diagnosis *diagnosis)
{
    const struct app *app = &diagnosis->app;
    return same(app->linkage, "plugins") && !app->backends.count && same(app->host, app->program) &&
           !current_folder_has_backend(diagnosis, "cpu");
}

bool app_lacks_server(const struct diagnosis *diagnosis)
{
    return diagnosis->app.ollama_server && same(diagnosis->app.host, diagnosis->app.ollama_program);
}

bool app_is_stopped(const struct diagnosis *diagnosis)
{
    return diagnosis->app.cannot_link || app_lacks_plugins(diagnosis) ||
           app_lacks_server(diagnosis);
}

bool app_has_built_in_cpu(const struct diagnosis *diagnosis)
{
    return diagnosis->app.ollama && !diagnosis->app.ollama_server;
}

bool current_folder_has_backend(const struct diagnosis *diagnosis, const char *name)
{
    return find_by(diagnosis->app.in_current_folder, "name", name);
}

bool current_folder_serves(const struct diagnosis *diagnosis, const struct card *card,
                           const char *name)
{
    FOR_EACH (plugin, diagnosis->app.in_current_folder)
        if ((!*name || string_is(plugin, "name", name)) &&
            backend_serves_vendor(get_string(plugin, "name"), card->vendor_id))
            return true;
    return false;
}
