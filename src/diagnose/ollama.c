#include "diagnose/ollama.h"

#include <string.h>

#include "base/variables.h"
#include "diagnose/cards.h"
#include "diagnose/gpu_targets.h"

/* The one integrated GPU that ROCm may use unasked, and its id on the bus. */
#define STRIX_HALO "gfx1151"
#define STRIX_HALO_ID "1586"

static const json_t *view_of(const struct diagnosis *diagnosis, const char *api, const json_t *card)
{
    FOR_EACH (device, diagnosis->devices)
        if (string_is(device, "api", api) && string_is(device, "card", get_string(card, "key")))
            return device;
    return NULL;
}

static bool is_strix_halo(const struct diagnosis *diagnosis, const json_t *card)
{
    const char *architecture = get_string(view_of(diagnosis, "hip", card), "architecture");
    return *architecture ? starts_with(architecture, STRIX_HALO)
                         : string_is(card, "device_id", STRIX_HALO_ID);
}

bool ollama_drops_integrated(const struct diagnosis *diagnosis, const char *backend,
                             const json_t *card)
{
    if (!get_flag(diagnosis->facts, "app.ollama_server") || !card_is_integrated(diagnosis, card))
        return false;
    bool is_usual =
        same(backend, "cuda") || (same(backend, "hip") && is_strix_halo(diagnosis, card));
    return !ollama_switch_is_on(get_string(diagnosis->facts, "variables.values.OLLAMA_IGPU_ENABLE"),
                                is_usual);
}

static bool is_view(const json_t *device, const char *backend, const char *card)
{
    return string_is(device, "api", "ggml") && string_is(device, "backend", backend) &&
           string_is(device, "card", card);
}

bool ollama_leaves_out(const struct diagnosis *diagnosis, const char *backend, const json_t *card)
{
    bool any_left_out = false;
    FOR_EACH (device, diagnosis->devices) {
        if (!is_view(device, backend, get_string(card, "key")))
            continue;
        if (!get_flag(device, "left_out"))
            return false;
        any_left_out = true;
    }
    return any_left_out || ollama_drops_integrated(diagnosis, backend, card);
}

/* It wants the card's very architecture, although the driver could compile an older one's PTX. */
static bool lacks_architecture(const struct diagnosis *diagnosis, const json_t *device,
                               const json_t *card)
{
    const char *backend = get_string(device, "backend");
    const char *architecture = get_string(view_of(diagnosis, backend, card), "architecture");
    const json_t *code =
        get(find_by(get(diagnosis->facts, "app.backends"), "path", get_string(device, "driver")),
            "device_code");
    if (!get_flag(diagnosis->facts, "app.ollama_server"))
        return false;
    if (same(backend, "cuda"))
        return !cuda_targets_include(code, architecture);
    return same(backend, "hip") && !hip_targets_suit(get(code, "tensile.targets"), architecture);
}

static long long interface_of(const json_t *driver)
{
    return get_integer(json_array_get(get(driver, "listing.result.registered"), 0), "api_version");
}

bool ollama_refuses_plugin(const struct diagnosis *diagnosis, const char *path)
{
    const json_t *drivers = get(diagnosis_api(diagnosis, "ggml"), "drivers");
    long long own = interface_of(find_by(drivers, "library", path));
    long long wanted = interface_of(find_by(drivers, "backend", "cpu"));
    return get_flag(diagnosis->facts, "app.ollama") && own && wanted && own != wanted;
}

static bool is_working_view(const json_t *device)
{
    return string_is(device, "api", "ggml") && device_is_ready(device);
}

/* Whether every card that works through the first plugin works through the second. */
static bool is_covered(const struct diagnosis *diagnosis, const char *plugin, const char *other)
{
    FOR_EACH (device, diagnosis->devices) {
        bool is_covered = !is_working_view(device) || !string_is(device, "driver", plugin);
        FOR_EACH (twin, diagnosis->devices)
            is_covered |= is_working_view(twin) && string_is(twin, "driver", other) &&
                          string_is(twin, "card", get_string(device, "card"));
        if (!is_covered)
            return false;
    }
    return true;
}

/* CUDA and ROCm go before Vulkan, and of two folders the later name, if it serves as many cards. */
static bool is_preferred(const struct diagnosis *diagnosis, const json_t *rival,
                         const json_t *device)
{
    const char *backend = get_string(device, "backend");
    const char *plugin = get_string(device, "driver"), *other = get_string(rival, "driver");
    if (string_is(rival, "backend", backend))
        return strcmp(other, plugin) > 0 && is_covered(diagnosis, plugin, other);
    return same(backend, "vulkan") && contains_word("cuda hip", get_string(rival, "backend"));
}

static void leave_out(json_t *device, const char *reason)
{
    json_object_del(device, "checks");
    json_object_del(device, "empty_check");
    set_string(device, "status", "listed");
    set_flag(device, "left_out", true);
    set_format(device, "skipped", "ollama %s", reason);
}

static const json_t *card_of_apps(const struct diagnosis *diagnosis, const json_t *device)
{
    return string_is(device, "api", "ggml") && !get_flag(device, "left_out")
               ? find_by(diagnosis->cards, "key", get_string(device, "card"))
               : NULL;
}

static void leave_out_if_second_choice(struct diagnosis *diagnosis, json_t *device)
{
    FOR_EACH (rival, diagnosis->devices)
        if (is_working_view(rival) && string_is(rival, "card", get_string(device, "card")) &&
            is_preferred(diagnosis, rival, device)) {
            AUTO_FREE char *folder = folder_of(get_string(rival, "driver"));
            AUTO_FREE char *reason = format("prefers %s for this card", base_name(folder));
            leave_out(device, reason);
            return;
        }
}

void ollama_leave_out_devices(struct diagnosis *diagnosis)
{
    if (!get_flag(diagnosis->facts, "app.ollama"))
        return;
    FOR_EACH (device, diagnosis->devices) {
        const json_t *card = card_of_apps(diagnosis, device);
        if (card && ollama_drops_integrated(diagnosis, get_string(device, "backend"), card))
            leave_out(device, "leaves out this integrated GPU");
        else if (card && ollama_refuses_plugin(diagnosis, get_string(device, "driver")))
            leave_out(device, "refuses this backend, which is of another release");
        else if (card && lacks_architecture(diagnosis, device, card))
            leave_out(device, "leaves it out, since this backend was not built for it");
    }
    FOR_EACH (device, diagnosis->devices)
        if (card_of_apps(diagnosis, device))
            leave_out_if_second_choice(diagnosis, device);
}
