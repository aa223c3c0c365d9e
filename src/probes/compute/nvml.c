#include "probes/compute/nvml.h"

#include <unistd.h>

#include "base/platform.h"
#include "base/vendors.h"
#include "linker/library.h"
#include "os/host.h"
#include "probes/compute/listing.h"

#define ACTIVITY_SECONDS 1.5
#define ACTIVITY_PAUSE_MICROSECONDS 100000

enum { SUCCESS = 0, INSUFFICIENT_SIZE = 7, SHARED_MODE = 0, MIG_ENABLED = 1 };

struct memory {
    unsigned long long total, available, used;
};

struct pci_info {
    char short_address[16];
    unsigned domain, bus, slot, device_id, subsystem_id;
    char address[32];
};

static void *open_library(void)
{
    AUTO_FREE char *error = NULL;
    void *library = library_open(BY_SYSTEM("libnvidia-ml.so.1", "nvml.dll"), false, &error);
    int (*init)(void) = library ? library_symbol(library, "nvmlInit_v2") : NULL;
    return init && init() == SUCCESS ? library : NULL;
}

static void add_memory(void *library, void *handle, json_t *device)
{
    int (*get_memory)(void *, struct memory *) = library_symbol(library, "nvmlDeviceGetMemoryInfo");
    struct memory memory = {0};
    if (!get_memory || get_memory(handle, &memory) != SUCCESS)
        return;
    /* A MIG instance is at most half of its card, whose figures say nothing about it. */
    long long own_total = get_integer(device, "memory_total");
    if (own_total && (long long)(memory.total / 3 * 2) > own_total)
        return;
    if (!own_total)
        set_integer(device, "memory_total", (long long)memory.total);
    listing_set_free_memory(device, memory.available);
    set_flag(device, "memory_free_measured", true);
}

/* Asked with no room, it says whether there is any process at all. */
static bool has_processes(void *library, void *handle)
{
    int (*get_processes)(void *, unsigned *, void *) =
        library_symbol(library, "nvmlDeviceGetComputeRunningProcesses");
    unsigned room = 0;
    return get_processes && get_processes(handle, &room, NULL) == INSUFFICIENT_SIZE;
}

void nvml_describe(json_t *device)
{
    void *library = open_library();
    if (!library)
        return;
    int (*get_version)(char *, unsigned) = library_symbol(library, "nvmlSystemGetDriverVersion");
    int (*find)(const char *, void **) =
        library_symbol(library, "nvmlDeviceGetHandleByPciBusId_v2");
    int (*get_mode)(void *, int *) = library_symbol(library, "nvmlDeviceGetComputeMode");

    char version[96] = "";
    if (get_version && get_version(version, sizeof version - 1) == SUCCESS)
        set_string(device, "driver_version", version);
    void *handle = NULL;
    if (!find || find(get_string(device, "pci"), &handle) != SUCCESS)
        return;
    add_memory(library, handle, device);
    int mode = SHARED_MODE;
    if (get_mode && get_mode(handle, &mode) == SUCCESS && mode != SHARED_MODE &&
        has_processes(library, handle))
        set_flag(device, "held_exclusively", true);
}

/* Every card as {pci}, with whatever `describe` adds. */
static json_t *each_card(void (*describe)(void *library, void *handle, json_t *card))
{
    json_t *cards = json_array();
    void *library = open_library();
    if (!library)
        return cards;
    int (*get_count_of)(unsigned *) = library_symbol(library, "nvmlDeviceGetCount_v2");
    int (*find)(unsigned, void **) = library_symbol(library, "nvmlDeviceGetHandleByIndex_v2");
    int (*get_pci)(void *, struct pci_info *) = library_symbol(library, "nvmlDeviceGetPciInfo_v3");
    unsigned count = 0;
    if (!get_count_of || !find || !get_pci || get_count_of(&count) != SUCCESS)
        return cards;
    for (unsigned i = 0; i < count && i < MOST_LISTED; i++) {
        void *handle = NULL;
        struct pci_info pci = {0};
        if (find(i, &handle) != SUCCESS || get_pci(handle, &pci) != SUCCESS)
            continue;
        json_t *card = json_object();
        listing_set_pci(card, pci.domain, pci.bus, pci.slot, 0);
        describe(library, handle, card);
        json_array_append_new(cards, card);
    }
    return cards;
}

static void add_usage(void *library, void *handle, json_t *card)
{
    set_string(card, "type", "gpu");
    set_string(card, "vendor_id", VENDOR_NVIDIA);
    set_flag(card, "other_processes", has_processes(library, handle));
    add_memory(library, handle, card);
}

json_t *nvml_usage(void)
{
    return each_card(add_usage);
}

/* The figure is for the last period of up to a second, which may have had doctor's own kernels. */
static void add_activity(void *library, void *handle, json_t *card)
{
    int (*get_rates)(void *, unsigned[2]) =
        library_symbol(library, "nvmlDeviceGetUtilizationRates");
    unsigned rates[2] = {0};
    add_usage(library, handle, card);
    if (!get_flag(card, "other_processes") || !get_rates)
        return;
    for (double end = os_now() + ACTIVITY_SECONDS;
         get_rates(handle, rates) == SUCCESS && rates[0] && os_now() < end;)
        usleep(ACTIVITY_PAUSE_MICROSECONDS);
    set_integer(card, "busy_percent", rates[0]);
}

json_t *nvml_activity(void)
{
    return each_card(add_activity);
}

static void add_mig_mode(void *library, void *handle, json_t *card)
{
    int (*get_mode)(void *, unsigned *, unsigned *) =
        library_symbol(library, "nvmlDeviceGetMigMode");
    unsigned current = 0;
    unsigned pending = 0;
    set_flag(card, "enabled",
             get_mode && get_mode(handle, &current, &pending) == SUCCESS && current == MIG_ENABLED);
}

json_t *nvml_mig_modes(void)
{
    json_auto_t *cards = each_card(add_mig_mode);
    FOR_EACH (card, cards)
        if (get_flag(card, "enabled"))
            return json_incref(cards);
    return NULL;
}
