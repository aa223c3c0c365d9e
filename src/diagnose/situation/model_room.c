#include "diagnose/situation/model_room.h"

#include <stdint.h>
#include <stdlib.h>

#include "diagnose/situation/app.h"

/* For a context, the kernels and the libraries' scratch space. Larger cards have larger contexts.
 */
#define DRIVER_RESERVE ((long long)512 << 20)
#define DRIVER_SHARE 128
/* For the last two alone, with a margin. */
#define SCRATCH_RESERVE ((long long)224 << 20)

static long long lesser(long long a, long long b)
{
    return a < b ? a : b;
}

static long long greater(long long a, long long b)
{
    return a > b ? a : b;
}

static bool is_usable(const struct diagnosis *diagnosis, const struct device *device)
{
    return device_works(diagnosis, device) && device->is_gpu && device_vouches(diagnosis, device);
}

static const struct device *device_for(const struct diagnosis *diagnosis, const struct card *card)
{
    FOR_ALL (device, diagnosis->devices)
        if (device->card == card && is_usable(diagnosis, device))
            return device;
    return NULL;
}

/* ggml tells no limit, so it is that of the API beneath. A program may take the most generous. */
static long long largest_allocation(const struct diagnosis *diagnosis, const struct card *card,
                                    const struct device *device)
{
    long long largest = 0;
    FOR_ALL (view, diagnosis->devices) {
        bool counts = device->is_apps ? backend_uses_api(device->backend, view->api)
                                      : view->as_given && view->status != DEVICE_FAILED;
        if (!counts || view->card != card)
            continue;
        if (api_traits(view->api)->backend.is_cuda_code)
            return 0;
        if (view->largest_allocation > largest)
            largest = view->largest_allocation;
    }
    return largest;
}

/* The firmware has taken that from the host already. A driver may offer it, the host's memory, or
 * both. */
static long long set_aside_for(const struct card *card, long long total)
{
    long long offered = total <= card->video_memory
                            ? total
                            : lesser(card->video_memory, total - card->mappable_memory);
    return greater(0, offered - card->video_memory_used);
}

/* Returns the least that is measured to be free, or INT64_MAX. */
static long long add_views(struct model_gpu *gpu, const struct diagnosis *diagnosis)
{
    const struct device *device = gpu->device;
    bool has_own_total = device->is_apps && device->memory_total;
    long long measured = INT64_MAX;
    FOR_ALL (view, diagnosis->devices)
        if (view->card == device->card && (view == device || !has_own_total))
            gpu->total = greater(gpu->total, view->memory_total + view->other_heaps);
    FOR_ALL (view, diagnosis->devices) {
        if (view->card != device->card)
            continue;
        /* The APIs of an integrated GPU may see different parts of its memory. */
        long long unseen =
            device->card->integrated && view->memory_total ? gpu->total - view->memory_total : 0;
        if (view->memory_free_measured)
            measured = lesser(measured, view->memory_free + greater(0, unseen));
        else if (has(view->json, "memory_free") && (!gpu->claim || view == device))
            gpu->claim = view;
    }
    return measured;
}

static struct model_gpu describe(const struct diagnosis *diagnosis, const struct card *card,
                                 const struct device *device)
{
    struct model_gpu gpu = {.device = device,
                            .label = device->is_apps ? get_string(device->json, "label") : "",
                            .largest_allocation = largest_allocation(diagnosis, card, device)};
    long long measured = add_views(&gpu, diagnosis);
    /* More than the host has must be memory that the firmware set aside. */
    long long host_total = get_integer(diagnosis->facts, "system.memory.total");
    gpu.shares_host =
        card->integrated && (card->video_memory || !host_total || gpu.total <= host_total);
    gpu.is_measured = measured != INT64_MAX;
    gpu.available = lesser(measured, gpu.total);
    /* The app read this with its context made, and with no other worker of doctor's on the card. */
    const json_t *apps_own = json_object_get(diagnosis->model.free_memory, gpu.label);
    gpu.believed = apps_own ? json_integer_value(apps_own)
                   : device->is_apps && has(device->json, "memory_free")
                       ? get_integer(device->json, "memory_free")
                       : gpu.available;
    gpu.share = (double)gpu.believed;
    if (gpu.shares_host) {
        gpu.set_aside = set_aside_for(card, gpu.total);
        return gpu;
    }
    gpu.driver = lesser(greater(DRIVER_RESERVE, gpu.total / DRIVER_SHARE), gpu.total / 8);
    gpu.available = greater(0, apps_own && device->memory_free_measured
                                   ? gpu.believed - lesser(SCRATCH_RESERVE, gpu.driver)
                                   : gpu.available - gpu.driver);
    return gpu;
}

/* llama.cpp leaves out an integrated GPU beside a discrete one, if its backend tells them apart. */
static bool is_passed_over(const struct diagnosis *diagnosis, const struct card *card,
                           const struct device *device)
{
    if (device->is_apps ? !device->integrated : !card->integrated)
        return false;
    FOR_ALL (other, diagnosis->cards)
        if (device_for(diagnosis, other) && !other->integrated)
            return true;
    return false;
}

static bool might_be_used(const struct diagnosis *diagnosis, const struct card *card)
{
    bool is_untried = diagnosis->request.no_load;
    FOR_ALL (device, diagnosis->devices)
        is_untried |= device->card == card && device->empty_check;
    return is_untried && card->can_compute && !card->obstacle &&
           (!diagnosis->app.has_ggml || app_backend_for(diagnosis, card, false));
}

static struct model_room room_on_host(const json_t *memory)
{
    long long limit = get_integer(memory, "cgroup_limit");
    /* A group that is full must not read as 0, which stands for unknown. */
    if (has(memory, "cgroup_available"))
        limit = greater(get_integer(memory, "cgroup_available"), 1);
    struct model_room room = {
        .host = get_integer(memory, has(memory, "available") ? "available" : "total"),
        .host_total = get_integer(memory, "total"),
        .address_limit = get_integer(memory, "address_limit")};
    room.host_is_limited = limit > 0 && (!room.host || limit < room.host);
    room.host = room.host_is_limited ? limit : room.host;
    return room;
}

static void add_card(struct model_room *room, const struct diagnosis *diagnosis,
                     const struct card *card, const struct device *device)
{
    struct model_gpu gpu = device ? describe(diagnosis, card, device) : (struct model_gpu){0};
    if (gpu.total > 0 && room->gpu_count < MOST_MODEL_GPUS)
        room->gpus[room->gpu_count++] = gpu;
    else if (device || might_be_used(diagnosis, card))
        room->has_unknown_gpu |= !card->integrated;
}

/* Layers go to GPUs in the app's order, which need not be that of the bus. */
static void add_apps_gpus(struct model_room *room, const struct diagnosis *diagnosis)
{
    FOR_ALL (device, diagnosis->devices)
        if (device->card && device == device_for(diagnosis, device->card) &&
            !is_passed_over(diagnosis, device->card, device))
            add_card(room, diagnosis, device->card, device);
    FOR_ALL (card, diagnosis->cards)
        if (!device_for(diagnosis, card))
            add_card(room, diagnosis, card, NULL);
}

static const struct device *apps_device(const struct diagnosis *diagnosis, const char *label)
{
    FOR_ALL (device, diagnosis->devices)
        if (device->is_apps && string_is(device->json, "label", label))
            return device;
    return NULL;
}

static void add_named_gpus(struct model_room *room, const struct diagnosis *diagnosis)
{
    AUTO_STRINGS struct strings labels = strings_split(diagnosis->model.settings.devices, ",");
    FOR_EACH_STRING (label, labels) {
        const struct device *device = apps_device(diagnosis, label);
        if (device && device->card && is_usable(diagnosis, device))
            add_card(room, diagnosis, device->card, device);
        else if (!same(label, "none") && (!device || device->card))
            room->has_unknown_gpu = true;
    }
}

static bool app_would_take_another(const struct model_room *room, const struct diagnosis *diagnosis)
{
    FOR_ALL (device, diagnosis->devices)
        if (device->is_apps && device->card && device->as_given && !device->left_out &&
            !is_usable(diagnosis, device) && !is_passed_over(diagnosis, device->card, device))
            return true;
    FOR_EACH (buffer, get(json_array_get(diagnosis->model.accounts, 0), "buffers")) {
        const char *label = get_string(buffer, "device");
        const struct device *device = apps_device(diagnosis, label);
        if (!same(label, "CPU") && !room_gpu_labelled(room, label) && (!device || device->card))
            return true;
    }
    return false;
}

static void share_as_told(struct model_room *room, const struct model *model)
{
    const struct settings *settings = &model->settings;
    AUTO_STRINGS struct strings shares = strings_split(settings->tensor_split, ",/");
    for (size_t i = 0; shares.count && i < room->gpu_count; i++)
        room->gpus[i].share = i < shares.count ? strtod(shares.items[i], NULL) : 0;
    /* whisper.cpp always takes one GPU. */
    if (room->gpu_count && (model->fixed || same(settings->split_mode, "none"))) {
        room->gpus[0] =
            room->gpus[(size_t)settings->main_gpu < room->gpu_count ? settings->main_gpu : 0];
        room->gpu_count = 1;
    }
}

struct model_room model_room_find(const struct diagnosis *diagnosis)
{
    struct model_room room = room_on_host(get(diagnosis->facts, "system.memory"));
    if (*diagnosis->model.settings.devices) {
        add_named_gpus(&room, diagnosis);
    } else {
        add_apps_gpus(&room, diagnosis);
        room.leaves_out_a_gpu = !room.has_unknown_gpu && app_would_take_another(&room, diagnosis);
    }
    share_as_told(&room, &diagnosis->model);
    return room;
}

const struct model_gpu *room_gpu_labelled(const struct model_room *room, const char *label)
{
    for (size_t i = 0; i < room->gpu_count; i++)
        if (same(room->gpus[i].label, label))
            return &room->gpus[i];
    return NULL;
}
