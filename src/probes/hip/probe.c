/* Loading HIP and listing its devices. */
#include "probes/common/probe.h"
#include "base/apis.h"
#include "base/platform.h"
#include "base/selector.h"
#include "base/vendors.h"
#include "linker/library_search.h"
#include "probes/compute/discovery.h"
#include "probes/compute/listing.h"
#include "probes/hip/hip.h"
#include "worker/reply.h"

#define PROPERTIES_ROOM 8192
#define PROPERTIES_NAME_SIZE 256

struct hip_calls hip;

/* Programs reach ROCm's own folder through their run path, so it is seldom on the library path. */
static const char *library_name(const json_t *environment)
{
    static const char *const names[] = {BY_SYSTEM("libamdhip64.so.7", "amdhip64_7.dll"),
                                        BY_SYSTEM("libamdhip64.so.6", "amdhip64_6.dll"),
                                        BY_SYSTEM("libamdhip64.so.5", "amdhip64_5.dll"),
                                        BY_SYSTEM("/opt/rocm/lib/libamdhip64.so", "amdhip64.dll")};
    return library_first_found(names, COUNT_OF(names), environment);
}

static json_t *discover(const json_t *environment)
{
    return discovery_of_single_library(library_name(environment), environment);
}

/* The structure changes with the release, but in each the architecture is the only text after the
 * name. It is the one that the runtime goes by, which HSA_OVERRIDE_GFX_VERSION changes. */
static void set_architecture(json_t *device, int number)
{
    AUTO_FREE char *properties = must_alloc(PROPERTIES_ROOM + 1, 1);
    if (hip.hipGetDeviceProperties && hip.hipGetDeviceProperties(properties, number) == 0)
        set_string(device, "architecture",
                   find_in_bytes(properties + PROPERTIES_NAME_SIZE,
                                 PROPERTIES_ROOM - PROPERTIES_NAME_SIZE, "gfx"));
}

static json_t *describe(int number)
{
    json_t *device = json_pack("{ss ss}", "type", "gpu", "vendor_id", VENDOR_AMD);
    char text[256] = "";
    char address[PCI_ADDRESS_SIZE];
    size_t bytes = 0;
    int version = 0;
    if (hip.hipDeviceGetName(text, sizeof text - 1, number) == 0)
        listing_set_name(device, text, sizeof text);
    if (hip.hipDeviceGetPCIBusId(text, sizeof text - 1, number) == 0 &&
        pci_address_normalise(text, address))
        set_string(device, "pci", address);
    if (hip.hipDeviceTotalMem(&bytes, number) == 0)
        set_integer(device, "memory_total", (long long)bytes);
    if (hip.hipRuntimeGetVersion(&version) == 0)
        set_format(device, "driver_version", "%d.%d.%d", version / 10000000, version / 100000 % 100,
                   version % 100000);
    set_architecture(device, number);
    return device;
}

static void list(const char *only_driver)
{
#define LOADER_TABLE hip
    static const struct loader_symbol symbols[] = {HIP_CALLS(LOADER_REQUIRED, LOADER_OPTIONAL)};
    static struct hip_handle handles[MOST_LISTED];
    hip.library = loader_open(library_name(NULL), symbols, COUNT_OF(symbols));
    if (!hip.library)
        return;
    reply_step("load", only_driver);
    int count = 0;
    int code = hip.hipGetDeviceCount(&count);
    if (code) {
        reply_set("init_error",
                  reply_failure("hipGetDeviceCount", code, hip.hipGetErrorName(code), NULL));
        return;
    }
    reply_step("enumerate", NULL);
    for (int i = 0; i < count && i < MOST_LISTED; i++) {
        json_t *device = describe(i);
        handles[i] = (struct hip_handle){i, must_copy(get_string(device, "architecture"))};
        listing_add(device, &handles[i]);
    }
}

const struct api_probe hip_probe = {
    .id = API_HIP, .discover = discover, .list = list, .open = hip_open};
