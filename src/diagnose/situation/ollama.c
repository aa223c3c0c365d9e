#include "diagnose/situation/ollama.h"

#include <string.h>

#include "diagnose/situation/gpu_targets.h"
#include "knowledge/variables.h"

/* The one integrated GPU that ROCm may use unasked, and its id on the bus. */
#define STRIX_HALO "gfx1151"
#define STRIX_HALO_ID "1586"

static const char *architecture_of(const struct diagnosis *diagnosis, const char *api,
                                   const struct card *card)
{
    FOR_ALL (device, diagnosis->devices)
        if (device->card == card && same(device->api, api))
            return device->architecture;
    return "";
}

static bool is_strix_halo(const struct diagnosis *diagnosis, const struct card *card)
{
    const char *architecture = architecture_of(diagnosis, API_HIP, card);
    return *architecture ? starts_with(architecture, STRIX_HALO)
                         : same(card->device_id, STRIX_HALO_ID);
}

bool ollama_drops_integrated(const struct diagnosis *diagnosis, const char *backend,
                             const struct card *card)
{
    if (!diagnosis->app.ollama_server || !card->integrated)
        return false;
    bool is_usual =
        same(backend, API_CUDA) || (same(backend, API_HIP) && is_strix_halo(diagnosis, card));
    return !ollama_switch_is_on(get_string(diagnosis->variables, "OLLAMA_IGPU_ENABLE"), is_usual);
}

bool ollama_leaves_out(const struct diagnosis *diagnosis, const char *backend,
                       const struct card *card)
{
    bool any_left_out = false;
    FOR_ALL (device, diagnosis->devices) {
        if (!device->is_apps || device->card != card || !same(device->backend, backend))
            continue;
        if (!device->left_out)
            return false;
        any_left_out = true;
    }
    return any_left_out || ollama_drops_integrated(diagnosis, backend, card);
}

/* It wants the card's very architecture, although the driver could compile an older one's PTX. */
static bool lacks_architecture(const struct diagnosis *diagnosis, const struct device *device)
{
    const char *architecture = architecture_of(diagnosis, device->backend, device->card);
    const struct backend *plugin = backend_at(&diagnosis->app, device->driver);
    if (!diagnosis->app.ollama_server || !plugin)
        return false;
    if (same(device->backend, API_CUDA))
        return !cuda_targets_include(plugin->device_code, architecture);
    return same(device->backend, API_HIP) &&
           !hip_targets_suit(get(plugin->device_code, "tensile.targets"), architecture);
}

static long long interface_of(const json_t *driver)
{
    return get_integer(json_array_get(get(driver, "listing.result.registered"), 0), "api_version");
}

bool ollama_refuses_plugin(const struct diagnosis *diagnosis, const char *path)
{
    long long own = interface_of(find_by(diagnosis->ggml.drivers, "library", path));
    long long wanted = interface_of(find_by(diagnosis->ggml.drivers, "backend", "cpu"));
    return diagnosis->app.ollama && own && wanted && own != wanted;
}

static bool is_working_view(const struct device *device)
{
    return device->is_apps && device_is_ready(device);
}

/* Whether every card that works through the first plugin works through the second. */
static bool is_covered(const struct diagnosis *diagnosis, const char *plugin, const char *other)
{
    FOR_ALL (device, diagnosis->devices) {
        bool is_covered = !is_working_view(device) || !same(device->driver, plugin);
        FOR_ALL (twin, diagnosis->devices)
            is_covered |=
                is_working_view(twin) && same(twin->driver, other) && twin->card == device->card;
        if (!is_covered)
            return false;
    }
    return true;
}

/* CUDA and ROCm go before Vulkan, and of two folders the later name, if it serves as many cards. */
static bool is_preferred(const struct diagnosis *diagnosis, const struct device *rival,
                         const struct device *device)
{
    if (same(rival->backend, device->backend))
        return strcmp(rival->driver, device->driver) > 0 &&
               is_covered(diagnosis, device->driver, rival->driver);
    return same(device->backend, API_VULKAN) && api_traits(rival->backend)->backend.is_cuda_code;
}

static void leave_out(struct device *device, const char *reason)
{
    device->checks = device->empty_check = NULL;
    device->status = DEVICE_LISTED;
    device->left_out = true;
    device->skipped = reason;
}

static void leave_out_if_second_choice(struct diagnosis *diagnosis, struct device *device)
{
    FOR_ALL (rival, diagnosis->devices)
        if (is_working_view(rival) && rival->card == device->card &&
            is_preferred(diagnosis, rival, device)) {
            AUTO_FREE char *folder = folder_of(rival->driver);
            leave_out(device, diagnosis_text(diagnosis, "ollama prefers %s for this card",
                                             base_name(folder)));
            return;
        }
}

void ollama_leave_out_devices(struct diagnosis *diagnosis)
{
    FOR_ALL_MUTABLE (device, diagnosis->devices) {
        if (!device->is_apps || !device->card)
            continue;
        if (ollama_drops_integrated(diagnosis, device->backend, device->card))
            leave_out(device, "ollama leaves out this integrated GPU");
        else if (ollama_refuses_plugin(diagnosis, device->driver))
            leave_out(device, "ollama refuses this backend, which is of another release");
        else if (lacks_architecture(diagnosis, device))
            leave_out(device, "ollama leaves it out, since this backend was not built for it");
    }
    FOR_ALL_MUTABLE (device, diagnosis->devices)
        if (device->is_apps && device->card && !device->left_out)
            leave_out_if_second_choice(diagnosis, device);
}
