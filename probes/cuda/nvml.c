#include "cuda/nvml.h"

#include "compute/listing.h"
#include "os/library.h"

enum { SUCCESS = 0, INSUFFICIENT_SIZE = 7, SHARED_MODE = 0 };

struct memory {
    unsigned long long total, available, used;
};

static void *open_library(void)
{
    AUTO_FREE char *error = NULL;
    void *library = os_library_open("libnvidia-ml.so.1", false, &error);
    int (*init)(void) = library ? os_library_symbol(library, "nvmlInit_v2") : NULL;
    return init && init() == SUCCESS ? library : NULL;
}

void nvml_describe(json_t *device)
{
    void *library = open_library();
    if (!library)
        return;
    int (*get_version)(char *, unsigned) = os_library_symbol(library, "nvmlSystemGetDriverVersion");
    int (*find)(const char *, void **) =
        os_library_symbol(library, "nvmlDeviceGetHandleByPciBusId_v2");
    int (*get_memory)(void *, struct memory *) =
        os_library_symbol(library, "nvmlDeviceGetMemoryInfo");
    int (*get_mode)(void *, int *) = os_library_symbol(library, "nvmlDeviceGetComputeMode");
    int (*get_processes)(void *, unsigned *, void *) =
        os_library_symbol(library, "nvmlDeviceGetComputeRunningProcesses");

    char version[96] = "";
    if (get_version && get_version(version, sizeof version - 1) == SUCCESS)
        set_string(device, "driver_version", version);
    void *handle = NULL;
    if (!find || find(get_string(device, "pci"), &handle) != SUCCESS)
        return;
    struct memory memory;
    if (get_memory && get_memory(handle, &memory) == SUCCESS) {
        listing_set_free_memory(device, memory.available);
        set_flag(device, "memory_free_measured", true);
    }
    /* Asked with no room, it says whether there is any process at all. */
    int mode = SHARED_MODE;
    unsigned room = 0;
    if (get_mode && get_processes && get_mode(handle, &mode) == SUCCESS && mode != SHARED_MODE &&
        get_processes(handle, &room, NULL) == INSUFFICIENT_SIZE)
        set_flag(device, "held_exclusively", true);
}
