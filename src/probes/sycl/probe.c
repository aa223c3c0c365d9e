/* SYCL's devices as its own runtime lists them, through the C++ functions that libsycl exports.
 * An exception from one of them ends the worker, and is reported like any other. */
#include "probes/common/probe.h"
#include "base/apis.h"

#include <string.h>

#include "base/selector.h"
#include "probes/compute/listing.h"
#include "probes/compute/loader.h"
#include "probes/compute/request.h"
#include "probes/sycl/abi.h"
#include "probes/sycl/sycl.h"
#include "worker/reply.h"

#define UNWRITTEN 0xA5

enum { BACKEND_OPENCL = 1, BACKEND_LEVEL_ZERO = 2, BACKEND_CUDA = 3, BACKEND_HIP = 6 };
enum { ASPECT_PCI_ADDRESS = 18 };
#define ALL_DEVICE_TYPES 0xFFFFFFFFU

static void *library;

static struct {
    struct object (*get_platforms)(void);
    void *get_devices;
    char (*get_backend)(const void *platform);
    void (*default_device)(struct object *device);
    bool (*is_gpu)(const void *device);
    bool (*is_cpu)(const void *device);
    bool (*has)(const void *device, int aspect);
} sycl;

static json_t *describe(const void *handle)
{
    json_t *device = json_pack("{ss}", "type",
                               sycl.is_cpu(handle)   ? "cpu"
                               : sycl.is_gpu(handle) ? "gpu"
                                                     : "accelerator");
    sycl_set_text(device, "name", library, handle, SYCL_DEVICE_NAME);
    sycl_set_text(device, "driver_version", library, handle, SYCL_DRIVER_VERSION);
    listing_set_id(device, "vendor_id", sycl_vendor_id(library, handle));
    json_auto_t *place = json_object();
    char address[PCI_ADDRESS_SIZE];
    if (sycl.has(handle, ASPECT_PCI_ADDRESS))
        sycl_set_text(place, "pci", library, handle, SYCL_PCI_ADDRESS);
    if (pci_address_normalise(get_string(place, "pci"), address) && !same(address, "0000:00:00.0"))
        set_string(device, "pci", address);
    return device;
}

static const char *backend_name(char backend)
{
    switch (backend) {
    case BACKEND_OPENCL:
        return API_OPENCL;
    case BACKEND_LEVEL_ZERO:
        return API_LEVEL_ZERO;
    case BACKEND_CUDA:
        return API_CUDA;
    case BACKEND_HIP:
        return API_HIP;
    default:
        return "other";
    }
}

/* A vector is its first element and its end. */
static void list_platform(const void *handle, size_t position, const struct object *default_device,
                          size_t handle_size)
{
    json_auto_t *platform = json_pack("{ss}", "backend", backend_name(sycl.get_backend(handle)));
    sycl_set_text(platform, "name", library, handle, SYCL_PLATFORM_NAME);
    struct object devices = sycl_get_devices(sycl.get_devices, handle, ALL_DEVICE_TYPES);
    set_integer(platform, "device_count",
                (devices.words[1] - devices.words[0]) / (long long)handle_size);
    reply_append("platforms", json_incref(platform));
    for (const char *at = devices.words[0]; at < devices.words[1]; at += handle_size) {
        json_t *device = describe(at);
        set_string(device, "platform", get_string(platform, "name"));
        set_integer(device, "platform_index", (long long)position);
        set_from(device, "backend", platform);
        set_flag(device, "is_default", memcmp(at, default_device, sizeof(void *)) == 0);
        listing_add(device, NULL);
    }
}

static void list(const char *only_driver)
{
    const struct loader_symbol symbols[] = {
        {sycl_names.get_platforms, (void *)&sycl.get_platforms, false},
        {sycl_names.get_devices, (void *)&sycl.get_devices, false},
        {sycl_names.get_backend, (void *)&sycl.get_backend, false},
        {sycl_names.default_device, (void *)&sycl.default_device, false},
        {sycl_names.is_gpu, (void *)&sycl.is_gpu, false},
        {sycl_names.is_cpu, (void *)&sycl.is_cpu, false},
        {sycl_names.has, (void *)&sycl.has, false},
    };
    library = loader_open(has(request_setup(), "preload") ? only_driver : sycl_library_name(NULL),
                          symbols, COUNT_OF(symbols));
    if (!library)
        return;
    if (!sycl.get_platforms || !sycl.get_devices || !sycl.get_backend || !sycl.default_device ||
        !sycl.is_gpu || !sycl.is_cpu || !sycl.has) {
        reply_set("unknown_release", json_true());
        return;
    }
    reply_step("enumerate", only_driver);
    struct object platforms = sycl.get_platforms();
    if (platforms.words[0] == platforms.words[1])
        return;
    /* Handles are one pointer or two, by release; how much the constructor writes shows which. */
    struct object default_device;
    struct object untouched;
    memset(&untouched, UNWRITTEN, sizeof untouched);
    default_device = untouched;
    sycl.default_device(&default_device);
    size_t handle_size = (default_device.words[1] == untouched.words[1] ? 1 : 2) * sizeof(void *);
    size_t position = 0;
    for (const char *at = platforms.words[0]; at < platforms.words[1]; at += handle_size)
        list_platform(at, position++, &default_device, handle_size);
}

const struct api_probe sycl_probe = {
    .id = API_SYCL, .discover = sycl_discover, .propose = sycl_propose, .list = list};
