#include "diagnose/model_room.h"

#include "base/apis.h"
#include "diagnose/app.h"
#include "diagnose/cards.h"

/* For a context, the kernels and the libraries' scratch space. */
#define DRIVER_RESERVE ((long long)512 << 20)

static long long lesser(long long a, long long b)
{
    return a < b ? a : b;
}

static bool is_on(const json_t *device, const json_t *card)
{
    return string_is(device, "card", get_string(card, "key"));
}

static bool is_usable(const struct diagnosis *diagnosis, const json_t *device)
{
    bool works =
        diagnosis_runs_kernels(diagnosis) ? device_is_ready(device) : get_flag(device, "as_given");
    return works && string_is(device, "type", "gpu") && device_vouches(diagnosis, device);
}

static const json_t *device_for(const struct diagnosis *diagnosis, const json_t *card)
{
    FOR_EACH (device, diagnosis->devices)
        if (is_on(device, card) && is_usable(diagnosis, device))
            return device;
    return NULL;
}

/* ggml tells no limit, so it is that of the API beneath. A program may take the most generous. */
static long long largest_allocation(const struct diagnosis *diagnosis, const json_t *card,
                                    const json_t *device)
{
    long long largest = 0;
    FOR_EACH (view, diagnosis->devices) {
        bool counts = string_is(device, "api", "ggml")
                          ? backend_uses_api(get_string(device, "backend"), get_string(view, "api"))
                          : get_flag(view, "as_given") && !string_is(view, "status", "failed");
        if (!counts || !is_on(view, card))
            continue;
        if (contains_word("cuda hip", get_string(view, "api")))
            return 0;
        if (get_integer(view, "largest_allocation") > largest)
            largest = get_integer(view, "largest_allocation");
    }
    return largest;
}

static struct model_gpu describe(const struct diagnosis *diagnosis, const json_t *card,
                                 const json_t *device)
{
    struct model_gpu gpu = {.device = device,
                            .largest_allocation = largest_allocation(diagnosis, card, device)};
    bool has_own_total = string_is(device, "api", "ggml") && has(device, "memory_total");
    long long measured = INT64_MAX;
    FOR_EACH (view, diagnosis->devices) {
        if (!is_on(view, card))
            continue;
        if ((view == device || !has_own_total) && get_integer(view, "memory_total") > gpu.total)
            gpu.total = get_integer(view, "memory_total");
        if (get_flag(view, "memory_free_measured"))
            measured = lesser(measured, get_integer(view, "memory_free"));
        else if (has(view, "memory_free") && (!gpu.claim || view == device))
            gpu.claim = view;
    }
    /* More than the host has is memory that the firmware set aside for it. */
    long long host_total = get_integer(diagnosis->facts, "system.memory.total");
    gpu.shares_host =
        card_is_integrated(diagnosis, card) && (!host_total || gpu.total <= host_total);
    gpu.is_measured = measured != INT64_MAX;
    gpu.available = lesser(measured, gpu.total);
    if (gpu.available > 0 && !gpu.shares_host)
        gpu.available -= lesser(lesser(DRIVER_RESERVE, gpu.total / 8), gpu.available);
    return gpu;
}

/* llama.cpp leaves out an integrated GPU beside a discrete one, if its backend tells them apart. */
static bool is_passed_over(const struct diagnosis *diagnosis, const json_t *card,
                           const json_t *device)
{
    if (string_is(device, "api", "ggml") ? !get_flag(device, "integrated")
                                         : !card_is_integrated(diagnosis, card))
        return false;
    FOR_EACH (other, diagnosis->cards)
        if (device_for(diagnosis, other) && !card_is_integrated(diagnosis, other))
            return true;
    return false;
}

static bool might_be_used(const struct diagnosis *diagnosis, const json_t *card)
{
    bool is_untried = get_flag(diagnosis->request, "no_load");
    FOR_EACH (device, diagnosis->devices)
        is_untried |= is_on(device, card) && has(device, "empty_check");
    return is_untried && get_flag(card, "can_compute") && !get_flag(card, "blocked") &&
           (!app_has_ggml(diagnosis) || app_backend_for(diagnosis, card, false));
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
    FOR_EACH (card, diagnosis->cards) {
        const json_t *device = device_for(diagnosis, card);
        if (device && is_passed_over(diagnosis, card, device))
            continue;
        struct model_gpu gpu = device ? describe(diagnosis, card, device) : (struct model_gpu){0};
        if (gpu.total > 0 && room.gpu_count < MOST_MODEL_GPUS)
            room.gpus[room.gpu_count++] = gpu;
        else if (device || might_be_used(diagnosis, card))
            room.has_unknown_gpu |= !card_is_integrated(diagnosis, card);
    }
    return room;
}
