/* SYCL's devices as its own runtime lists them, through the C++ functions that libsycl exports.
 * An exception from one of them ends the worker, and is reported like any other. */
#include "probe.h"

#include <string.h>

#include "base/selector.h"
#include "compute/listing.h"
#include "compute/loader.h"
#include "compute/serve.h"
#include "os/library.h"
#include "sycl/sycl.h"
#include "worker/reply.h"

#define DEVICE "_ZNK4sycl3_V16device"
#define PLATFORM "_ZNK4sycl3_V18platform"
#define UNWRITTEN 0xA5

enum { BACKEND_OPENCL = 1, BACKEND_LEVEL_ZERO = 2, BACKEND_CUDA = 3, BACKEND_HIP = 6 };
enum { ASPECT_PCI_ADDRESS = 18 };
#define ALL_DEVICE_TYPES 0xFFFFFFFFU

/* Room for any C++ object that is returned. It is large enough for C, too, to return it in memory.
 */
struct object {
    char *words[8];
};

static void *library;

static struct {
    struct object (*get_platforms)(void);
    struct object (*get_devices)(const void *platform, unsigned type);
    char (*get_backend)(const void *platform);
    void (*default_device)(struct object *device);
    bool (*is_gpu)(const void *device);
    bool (*is_cpu)(const void *device);
    bool (*has)(const void *device, int aspect);
} sycl;

/* Releases from 2025 on wrap the result in a type of their own, under another name. `depth` is the
 * index by which the mangled name refers back to the namespace `detail`. */
static void *find_query(const char *class, const char *descriptor, const char *trait, int depth,
                        bool *is_wrapped_ret)
{
    AUTO_FREE char *wrapped = format(
        "%s13get_info_implINS0_%sEEENS0_6detail11ABINeutralTINS%d_%sIT_E11return_typeEE4typeEv",
        class, descriptor, depth, trait);
    AUTO_FREE char *plain =
        format("%s8get_infoINS0_%sEEENS0_6detail%sIT_E11return_typeEv", class, descriptor, trait);
    void *function = os_library_symbol(library, wrapped);
    *is_wrapped_ret = function != NULL;
    return function ? function : os_library_symbol(library, plain);
}

static void set_text(json_t *object, const char *key, const void *self, const char *class,
                     const char *descriptor, int depth)
{
    bool is_wrapped = false;
    struct object (*query)(const void *) =
        find_query(class, descriptor,
                   same(class, DEVICE) ? "19is_device_info_desc" : "21is_platform_info_desc", depth,
                   &is_wrapped);
    if (!query)
        return;
    struct object text = query(self);
    /* A short std::string points into itself, which a copy of it does not follow. */
    bool is_inline = !is_wrapped && (uintptr_t)text.words[1] < 16;
    set_string(object, key, is_inline ? (const char *)&text.words[2] : text.words[0]);
}

static json_t *describe(const void *handle)
{
    json_t *device = json_pack("{ss}", "type",
                               sycl.is_cpu(handle)   ? "cpu"
                               : sycl.is_gpu(handle) ? "gpu"
                                                     : "accelerator");
    set_text(device, "name", handle, DEVICE, "4info6device4name", 6);
    set_text(device, "driver_version", handle, DEVICE, "4info6device14driver_version", 6);
    bool is_wrapped = false;
    uint32_t (*vendor)(const void *) =
        find_query(DEVICE, "4info6device9vendor_id", "19is_device_info_desc", 6, &is_wrapped);
    if (vendor)
        listing_set_id(device, "vendor_id", vendor(handle));
    json_auto_t *place = json_object();
    char address[PCI_ADDRESS_SIZE];
    if (sycl.has(handle, ASPECT_PCI_ADDRESS))
        set_text(place, "pci", handle, DEVICE, "3ext5intel4info6device11pci_address", 8);
    if (pci_address_normalise(get_string(place, "pci"), address) && !same(address, "0000:00:00.0"))
        set_string(device, "pci", address);
    return device;
}

static const char *backend_name(char backend)
{
    switch (backend) {
    case BACKEND_OPENCL:
        return "opencl";
    case BACKEND_LEVEL_ZERO:
        return "level_zero";
    case BACKEND_CUDA:
        return "cuda";
    case BACKEND_HIP:
        return "hip";
    default:
        return "other";
    }
}

/* A vector is its first element and its end. */
static void list_platform(const void *handle, size_t position, const struct object *default_device,
                          size_t handle_size)
{
    json_auto_t *platform = json_pack("{ss}", "backend", backend_name(sycl.get_backend(handle)));
    set_text(platform, "name", handle, PLATFORM, "4info8platform4name", 6);
    struct object devices = sycl.get_devices(handle, ALL_DEVICE_TYPES);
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
    static const struct loader_symbol symbols[] = {
        {"_ZN4sycl3_V18platform13get_platformsEv", (void *)&sycl.get_platforms, false},
        {PLATFORM "11get_devicesENS0_4info11device_typeE", (void *)&sycl.get_devices, false},
        {PLATFORM "11get_backendEv", (void *)&sycl.get_backend, false},
        {"_ZN4sycl3_V16deviceC1Ev", (void *)&sycl.default_device, false},
        {DEVICE "6is_gpuEv", (void *)&sycl.is_gpu, false},
        {DEVICE "6is_cpuEv", (void *)&sycl.is_cpu, false},
        {DEVICE "3hasENS0_6aspectE", (void *)&sycl.has, false},
    };
    library = loader_open(has(serve_setup(), "preload") ? only_driver : sycl_library_name(NULL),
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
    .id = "sycl", .discover = sycl_discover, .propose = sycl_propose, .list = list};
