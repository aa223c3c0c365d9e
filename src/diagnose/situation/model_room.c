#include "diagnose/situation/model_room.h"

#include <stdint.h>

#include "diagnose/situation/app.h"

/* For a context, the kernels and the libraries' scratch space. */
#define DRIVER_RESERVE ((long long)512 << 20)

static long long lesser(long long a, long long b)
{
    return a < b ? a : b;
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

static struct model_gpu describe(const struct diagnosis *diagnosis, const struct card *card,
                                 const struct device *device)
{
    struct model_gpu gpu = {.device = device,
                            .largest_allocation = largest_allocation(diagnosis, card, device)};
    bool has_own_total = device->is_apps && device->memory_total;
    long long measured = INT64_MAX;
    FOR_ALL (view, diagnosis->devices) {
        if (view->card != card)
            continue;
        if ((view == device || !has_own_total) && view->memory_total > gpu.total)
            gpu.total = view->memory_total;
        if (view->memory_free_measured)
            measured = lesser(measured, view->memory_free);
        else if (has(view->json, "memory_free") && (!gpu.claim || view == device))
            gpu.claim = view;
    }
    /* More than the host has is memory that the firmware set aside for it. */
    long long host_total = get_integer(diagnosis->facts, "system.memory.total");
    gpu.shares_host = card->integrated && (!host_total || gpu.total <= host_total);
    gpu.is_measured = measured != INT64_MAX;
    gpu.available = lesser(measured, gpu.total);
    if (gpu.available > 0 && !gpu.shares_host)
        gpu.available -= lesser(lesser(DRIVER_RESERVE, gpu.total / 8), gpu.available);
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

struct model_room model_room_find(const struct diagnosis *diagnosis)
{
    const json_t *memory = get(diagnosis->facts, "system.memory");
    long long limit = get_integer(memory, "cgroup_limit");
    /* A group that is full must not read as 0, which stands for unknown. */
    if (has(memory, "cgroup_available"))
        limit =
            get_integer(memory, "cgroup_available") ? get_integer(memory, "cgroup_available") : 1;
    struct model_room room = {
        .host = get_integer(memory, has(memory, "available") ? "available" : "total")};
    room.host_is_limited = limit > 0 && (!room.host || limit < room.host);
    room.host = room.host_is_limited ? limit : room.host;
    FOR_ALL (card, diagnosis->cards) {
        const struct device *device = device_for(diagnosis, card);
        if (device && is_passed_over(diagnosis, card, device))
            continue;
        struct model_gpu gpu = device ? describe(diagnosis, card, device) : (struct model_gpu){0};
        if (gpu.total > 0 && room.gpu_count < MOST_MODEL_GPUS)
            room.gpus[room.gpu_count++] = gpu;
        else if (device || might_be_used(diagnosis, card))
            room.has_unknown_gpu |= !card->integrated;
    }
    return room;
}

char *describe_room(const struct model_room *room)
{
    if (room->gpu_count > 1)
        return format("on %zu GPUs", room->gpu_count);
    return room->gpu_count ? format("on %s", room->gpus[0].device->name)
                           : must_copy("in the host's memory");
}
