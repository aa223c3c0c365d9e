#include "diagnose/situation/ggml_vulkan.h"

#include <stdlib.h>

#include "report/outcome.h"

/* The smallest tiles of its matrix kernels, and the largest table that a type adds to them. */
#define TILE_VALUES (2LL * 32 * 33)
#define TABLE_BYTES 8192

bool vulkan_loader_is_old(const json_t *vulkan)
{
    return has(vulkan, "listing.result.instance_version") &&
           compare_versions(get_string(vulkan, "listing.result.instance_version"), "1.2") < 0;
}

static bool lacks_storage(const json_t *device)
{
    return json_is_false(get(device, "storage_16_bit"));
}

static const char *unmet_need(const json_t *vulkan, const json_t *device)
{
    if (vulkan_loader_is_old(vulkan))
        return "it needs a loader for Vulkan 1.2";
    if (lacks_storage(device))
        return "it needs 16-bit storage";
    long long needed = TILE_VALUES * (get_flag(device, "fp16") ? 2 : 4) + TABLE_BYTES;
    return has(device, "shared_memory") && get_integer(device, "shared_memory") < needed
               ? "it needs more shared memory"
               : NULL;
}

/* Lower is better. The numbers are of VkDriverId. */
static size_t rank_of_driver(const json_t *device)
{
    enum { AMD = 1, AMDVLK, RADV, NVIDIA, INTEL, ANV, QUALCOMM = 8, TURNIP = 18, DOZEN = 23, NVK };
    static const int order[] = {RADV,   AMDVLK, AMD,      ANV,    INTEL,
                                NVIDIA, NVK,    QUALCOMM, TURNIP, DOZEN};
    size_t rank = 0;
    while (rank < COUNT_OF(order) && order[rank] != get_integer(device, "driver_id"))
        rank++;
    return rank;
}

/* Each GPU once, through the driver that ggml prefers. */
static void take_gpus(json_t *taken, const json_t *devices)
{
    FOR_EACH (device, devices) {
        bool is_taken = string_is(device, "type", "gpu") && !lacks_storage(device);
        for (size_t i = 0; is_taken && has(device, "uuid") && i < json_array_size(taken); i++) {
            const json_t *twin = json_array_get(taken, i);
            if (!string_is(twin, "uuid", get_string(device, "uuid")))
                continue;
            is_taken = rank_of_driver(device) < rank_of_driver(twin);
            if (is_taken)
                json_array_remove(taken, i);
            break;
        }
        if (is_taken)
            json_array_append(taken, device);
    }
    FOR_EACH (device, devices)
        if (!json_array_size(taken) && !string_is(device, "type", "cpu"))
            json_array_append(taken, device);
}

/* The list ends at the first word that is no number. False for a number beyond the devices. */
static bool take_named(json_t *taken, const json_t *devices, const char *setting)
{
    AUTO_STRINGS struct strings words = strings_split(setting, ", \t");
    FOR_EACH_STRING (word, words) {
        char *end = NULL;
        unsigned long long index = strtoull(word, &end, 10);
        if (end == word)
            break;
        if (index >= json_array_size(devices))
            return false;
        json_array_append(taken, json_array_get(devices, (size_t)index));
        if (*end)
            break;
    }
    return true;
}

json_t *ggml_vulkan_choice(const json_t *facts)
{
    const json_t *vulkan = get(facts, "apis.vulkan");
    const json_t *devices = get(vulkan, "devices");
    if (!run_finished(get(vulkan, "listing")) || !json_array_size(devices))
        return NULL;
    json_t *choice = json_pack("{s[]}", "devices");
    json_auto_t *taken = json_array();
    const char *setting = json_string_value(get(facts, "variables.values.GGML_VK_VISIBLE_DEVICES"));
    if (!setting) {
        take_gpus(taken, devices);
    } else if (!take_named(taken, devices, setting)) {
        set_string(choice, "failure", "selection");
        set_string(choice, "message", "GGML_VK_VISIBLE_DEVICES has an index beyond the devices");
        json_array_clear(taken);
    }
    FOR_EACH (device, taken) {
        const char *need = unmet_need(vulkan, device);
        if (need) {
            set_string(choice, "failure", "device");
            set_format(choice, "message", "it takes %s, and %s", get_string(device, "id"), need);
        } else {
            append(choice, "devices", new_string(get_string(device, "id")));
        }
    }
    FOR_EACH (device, devices)
        if (!string_is(device, "type", "cpu") && unmet_need(vulkan, device))
            append(choice, "dropped",
                   json_pack("{ss ss}", "device", get_string(device, "id"), "reason",
                             unmet_need(vulkan, device)));
    return choice;
}
