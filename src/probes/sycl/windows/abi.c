/* A member function takes the place for its result after `this`. */
#include "probes/sycl/abi.h"

#include "linker/library.h"

#define SYCL "@_V1@sycl@@"
#define VECTOR_OF(class) "?AV?$vector@V" class SYCL "V?$allocator@V" class SYCL "@std@@@std@@"
#define STD_STRING "?AV?$basic_string@DU?$char_traits@D@std@@V?$allocator@D@2@@std@@"
#define INLINE_CAPACITY 15

const struct sycl_names sycl_names = {
    .get_platforms = "?get_platforms@platform" SYCL "SA" VECTOR_OF("platform") "XZ",
    .get_devices =
        "?get_devices@platform" SYCL "QEBA" VECTOR_OF("device") "W4device_type@info@23@@Z",
    .get_backend = "?get_backend@platform" SYCL "QEBA?AW4backend@23@XZ",
    .default_device = "??0device" SYCL "QEAA@XZ",
    .is_gpu = "?is_gpu@device" SYCL "QEBA_NXZ",
    .is_cpu = "?is_cpu@device" SYCL "QEBA_NXZ",
    .has = "?has@device" SYCL "QEBA_NW4aspect@23@@Z",
};

struct object sycl_get_devices(void *function, const void *platform, unsigned type)
{
    void (*get_devices)(const void *, struct object *, unsigned) = function;
    struct object devices = {0};
    get_devices(platform, &devices, type);
    return devices;
}

/* Releases from 2025 on wrap the result in a type of their own, under another name. */
static void *find_query(void *library, const char *class, const char *descriptor, bool is_text,
                        bool *is_wrapped_ret)
{
    AUTO_FREE char *wrapped = format("??$get_info_impl@U%s" SYCL "@%s" SYCL "AEBA%sXZ", descriptor,
                                     class, is_text ? "?AVstring@detail@12@" : "I");
    AUTO_FREE char *plain = format("??$get_info@U%s" SYCL "@%s" SYCL "QEBA%sXZ", descriptor, class,
                                   is_text ? STD_STRING : "I");
    void *function = library_symbol(library, wrapped);
    *is_wrapped_ret = function != NULL;
    return function ? function : library_symbol(library, plain);
}

void sycl_set_text(json_t *object, const char *key, void *library, const void *self,
                   enum sycl_text text)
{
    static const char *const descriptors[] = {
        [SYCL_PLATFORM_NAME] = "name@platform@info",
        [SYCL_DEVICE_NAME] = "name@device@info",
        [SYCL_DRIVER_VERSION] = "driver_version@device@info",
        [SYCL_PCI_ADDRESS] = "pci_address@device@info@intel@ext",
    };
    bool is_wrapped = false;
    void (*query)(const void *, struct object *) =
        find_query(library, text == SYCL_PLATFORM_NAME ? "platform" : "device", descriptors[text],
                   true, &is_wrapped);
    if (!query)
        return;
    struct object answer = {0};
    query(self, &answer);
    /* A std::string is a pointer or 16 characters, then its length and its capacity. */
    bool is_inline = !is_wrapped && (uintptr_t)answer.words[3] <= INLINE_CAPACITY;
    set_string(object, key, is_inline ? (const char *)answer.words : answer.words[0]);
}

unsigned sycl_vendor_id(void *library, const void *device)
{
    bool is_wrapped = false;
    uint32_t (*vendor)(const void *) =
        find_query(library, "device", "vendor_id@device@info", false, &is_wrapped);
    return vendor ? vendor(device) : 0;
}
