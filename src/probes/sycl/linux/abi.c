#include "probes/sycl/abi.h"

#include "linker/library.h"

#define DEVICE "_ZNK4sycl3_V16device"
#define PLATFORM "_ZNK4sycl3_V18platform"

const struct sycl_names sycl_names = {
    .get_platforms = "_ZN4sycl3_V18platform13get_platformsEv",
    .get_devices = PLATFORM "11get_devicesENS0_4info11device_typeE",
    .get_backend = PLATFORM "11get_backendEv",
    .default_device = "_ZN4sycl3_V16deviceC1Ev",
    .is_gpu = DEVICE "6is_gpuEv",
    .is_cpu = DEVICE "6is_cpuEv",
    .has = DEVICE "3hasENS0_6aspectE",
};

struct object sycl_get_devices(void *function, const void *platform, unsigned type)
{
    struct object (*get_devices)(const void *, unsigned) = function;
    return get_devices(platform, type);
}

/* Releases from 2025 on wrap the result in a type of their own, under another name. `depth` is the
 * index by which the mangled name refers back to the namespace `detail`. */
static void *find_query(void *library, const char *class, const char *descriptor, const char *trait,
                        int depth, bool *is_wrapped_ret)
{
    AUTO_FREE char *wrapped = format(
        "%s13get_info_implINS0_%sEEENS0_6detail11ABINeutralTINS%d_%sIT_E11return_typeEE4typeEv",
        class, descriptor, depth, trait);
    AUTO_FREE char *plain =
        format("%s8get_infoINS0_%sEEENS0_6detail%sIT_E11return_typeEv", class, descriptor, trait);
    void *function = library_symbol(library, wrapped);
    *is_wrapped_ret = function != NULL;
    return function ? function : library_symbol(library, plain);
}

void sycl_set_text(json_t *object, const char *key, void *library, const void *self,
                   enum sycl_text text)
{
    static const char *const descriptors[] = {
        [SYCL_PLATFORM_NAME] = "4info8platform4name",
        [SYCL_DEVICE_NAME] = "4info6device4name",
        [SYCL_DRIVER_VERSION] = "4info6device14driver_version",
        [SYCL_PCI_ADDRESS] = "3ext5intel4info6device11pci_address",
    };
    bool of_device = text != SYCL_PLATFORM_NAME;
    bool is_wrapped = false;
    struct object (*query)(const void *) =
        find_query(library, of_device ? DEVICE : PLATFORM, descriptors[text],
                   of_device ? "19is_device_info_desc" : "21is_platform_info_desc",
                   text == SYCL_PCI_ADDRESS ? 8 : 6, &is_wrapped);
    if (!query)
        return;
    struct object answer = query(self);
    /* A short std::string points into itself, which a copy of it does not follow. */
    bool is_inline = !is_wrapped && (uintptr_t)answer.words[1] < 16;
    set_string(object, key, is_inline ? (const char *)&answer.words[2] : answer.words[0]);
}

unsigned sycl_vendor_id(void *library, const void *device)
{
    bool is_wrapped = false;
    uint32_t (*vendor)(const void *) = find_query(library, DEVICE, "4info6device9vendor_id",
                                                  "19is_device_info_desc", 6, &is_wrapped);
    return vendor ? vendor(device) : 0;
}
