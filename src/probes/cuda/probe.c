/* Loading CUDA's driver API and listing its devices. */
#include "probes/common/probe.h"
#include "base/apis.h"

#include "base/platform.h"
#include "base/vendors.h"
#include "probes/compute/discovery.h"
#include "probes/compute/listing.h"
#include "probes/compute/nvml.h"
#include "probes/cuda/cuda.h"
#include "worker/reply.h"

#define LIBRARY BY_SYSTEM("libcuda.so.1", "nvcuda.dll")

enum { OUT_OF_MEMORY = 2, DEVICE_UNAVAILABLE = 46, NO_DEVICE = 100 };

enum {
    MOST_THREADS = 1,
    WARP_SIZE = 10,
    INTEGRATED = 18,
    PCI_BUS = 33,
    PCI_SLOT = 34,
    PCI_DOMAIN = 50,
    CAPABILITY_MAJOR = 75,
    CAPABILITY_MINOR = 76,
};

struct cuda_calls cu;

json_t *cuda_failure(const char *call, int code)
{
    if (!code)
        return NULL;
    const char *name = NULL;
    json_t *failure =
        reply_failure(call, code, cu.cuGetErrorName(code, &name) == 0 ? name : NULL, NULL);
    /* "Unavailable" is also the code of a card that has fallen over, so it proves no other user. */
    return code == OUT_OF_MEMORY || code == DEVICE_UNAVAILABLE
               ? failure_mark_contention(failure, false)
               : failure;
}

static unsigned attribute(int device, int which)
{
    int value = 0;
    return cu.cuDeviceGetAttribute(&value, which, device) == 0 ? (unsigned)value : 0;
}

static json_t *describe(int number, int api_version)
{
    json_t *device = json_pack("{ss ss}", "type", "gpu", "vendor_id", VENDOR_NVIDIA);
    char name[256] = "";
    uint8_t uuid[16];
    size_t bytes = 0;
    if (cu.cuDeviceGetName(name, sizeof name, number) == 0)
        listing_set_name(device, name, sizeof name);
    if (cu.cuDeviceGetUuid && cu.cuDeviceGetUuid(uuid, number) == 0)
        listing_set_uuid(device, uuid);
    if (cu.cuDeviceTotalMem_v2(&bytes, number) == 0)
        set_integer(device, "memory_total", (long long)bytes);
    listing_set_pci(device, attribute(number, PCI_DOMAIN), attribute(number, PCI_BUS),
                    attribute(number, PCI_SLOT), 0);
    unsigned capability =
        10 * attribute(number, CAPABILITY_MAJOR) + attribute(number, CAPABILITY_MINOR);
    set_format(device, "api_version", "%d.%d", api_version / 1000, api_version % 1000 / 10);
    set_format(device, "architecture", "sm_%u", capability);
    set_flag(device, "integrated", attribute(number, INTEGRATED));
    set_flag(device, "fp16", capability >= 53);
    set_integer(device, "largest_work_group", attribute(number, MOST_THREADS));
    append(device, "sub_group_sizes", json_integer(attribute(number, WARP_SIZE)));
    nvml_describe(device);
    return device;
}

static void list(const char *only_driver)
{
#define LOADER_TABLE cu
    static const struct loader_symbol symbols[] = {CUDA_CALLS(LOADER_REQUIRED, LOADER_OPTIONAL)};
    static int numbers[MOST_LISTED];
    (void)only_driver;
    if (!loader_open(LIBRARY, symbols, COUNT_OF(symbols)))
        return;
    reply_step("load", LIBRARY);
    int count = 0;
    int version = 0;
    json_t *failure = CUDA_CALL(cuInit, 0);
    if (!failure)
        failure = CUDA_CALL(cuDeviceGetCount, &count);
    json_t *modes = !failure || get_integer(failure, "code") == NO_DEVICE ? nvml_mig_modes() : NULL;
    if (modes)
        reply_set("mig_modes", modes);
    if (failure) {
        reply_set("init_error", failure);
        return;
    }
    reply_step("enumerate", NULL);
    cu.cuDriverGetVersion(&version);
    for (int i = 0; i < count && i < MOST_LISTED; i++) {
        failure = CUDA_CALL(cuDeviceGet, &numbers[i], i);
        if (failure)
            reply_append("listing_errors", failure);
        else
            listing_add(describe(numbers[i], version), &numbers[i]);
    }
}

static json_t *discover(const json_t *environment)
{
    return discovery_of_single_library(LIBRARY, environment);
}

const struct api_probe cuda_probe = {
    .id = API_CUDA, .discover = discover, .list = list, .open = cuda_open};
