/* Whether a run that computed on the CPU alone is worth a diagnosis. This decides after every such
 * run, so the cheap questions come first. */
#include "base/apis.h"
#include "base/ggml_names.h"
#include "examine/examine.h"
#include "knowledge/variables.h"
#include "os/environment.h"
#include "probes/app/app.h"
#include "probes/model/settings.h"
#include "probes/probes.h"
#include "report/settings.h"

static bool allows_gpu(const json_t *settings)
{
    return get_integer(settings, "gpu_layers") && !string_is(settings, "devices", "none");
}

/* The option or variable that asks for a GPU, or "". */
static const char *request_for_gpu(const json_t *settings)
{
    return get_string(settings, has(settings, "from.devices") ? "from.devices" : "from.gpu_layers");
}

static bool hides_devices(void)
{
    AUTO_STRINGS struct strings names = environment_names();
    FOR_EACH_STRING (name, names)
        if (variable_is_mask(name) && !same(environment_get(NULL, name), "all"))
            return true;
    return false;
}

static bool serves(const char *library, const json_t *card)
{
    AUTO_FREE char *backend = ggml_backend_name_of(library);
    return backend && backend_serves_vendor(backend, get_string(card, "vendor_id"));
}

static bool had_backend_for(const json_t *ending, const json_t *card)
{
    FOR_EACH (library, get(ending, "libraries"))
        if (serves(string_of(library), card))
            return true;
    FOR_EACH (library, get(ending, "unloadable"))
        if (serves(get_string(library, "path"), card))
            return true;
    return false;
}

/* With a null ending, any card counts. */
static bool has_card_for(const json_t *ending)
{
    json_auto_t *bus = pci_probe.collect();
    FOR_EACH (card, get(bus, "gpus"))
        if (!json_is_false(get(card, "can_compute")) && (!ending || had_backend_for(ending, card)))
            return true;
    return !ending && has(bus, "windows_drivers");
}

bool program_missed_gpu(json_t *program, char *const *command, bool has_app)
{
    const json_t *ending = get(program, "last");
    if (!string_is(ending, "computed_on", "cpu") || get_integer(program, "status"))
        return false;
    json_auto_t *typed = settings_read(NULL, command, NULL);
    bool asked = *request_for_gpu(typed);
    /* Who asks for nothing and hides the GPU has made a choice. */
    if (!allows_gpu(typed) || (!asked && (!has(typed, "model") || hides_devices())) ||
        !has_card_for(asked ? NULL : ending))
        return false;
    if (!has_app)
        program_choose_app(program);
    json_auto_t *app = app_is_chosen() ? app_inspect(api_probes) : NULL;
    json_auto_t *settings = settings_read(app, command, NULL);
    if (!allows_gpu(settings) || (!*request_for_gpu(settings) && !has(settings, "runner")))
        return false;
    set_string(set(program, "wanted_gpu", json_object()), "by", request_for_gpu(settings));
    return true;
}
