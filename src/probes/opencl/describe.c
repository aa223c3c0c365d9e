/* An OpenCL device's properties. A query that fails leaves its member out. */
#include <string.h>

#include "os/files.h"
#include "probes/compute/listing.h"
#include "probes/opencl/opencl.h"

/* Vendor queries that not every release of the headers names. */
enum {
    QUERY_PCI_BUS_NV = 0x4008,
    QUERY_PCI_SLOT_NV = 0x4009,
    QUERY_PCI_DOMAIN_NV = 0x400A,
    QUERY_PCI_BUS_INFO = 0x410F,
    QUERY_DEVICE_ID_INTEL = 0x4251,
};

#define MOST_SUB_GROUP_SIZES 16

struct amd_topology {
    cl_uint type;
    uint8_t unused[17], bus, slot, function;
};
#define TOPOLOGY_OF_PCIE 1

#define QUERY(id, what, variable)                                                                  \
    (cl.clGetDeviceInfo(id, what, sizeof(variable), &(variable), NULL) == CL_SUCCESS)

static char *query_text(cl_device_id id, cl_device_info what)
{
    char *text = must_alloc(OPENCL_LONGEST_TEXT + 1, 1);
    if (cl.clGetDeviceInfo(id, what, OPENCL_LONGEST_TEXT, text, NULL) != CL_SUCCESS)
        *text = '\0';
    return trim(text);
}

static void set_text(json_t *device, const char *key, cl_device_id id, cl_device_info what)
{
    AUTO_FREE char *text = query_text(id, what);
    set_string(device, key, text);
}

static void set_size(json_t *device, const char *key, cl_device_id id, cl_device_info what)
{
    cl_ulong size = 0;
    if (QUERY(id, what, size))
        set_integer(device, key, (long long)size);
}

static const char *type_of(cl_device_id id)
{
    cl_device_type type = 0;
    if (!QUERY(id, CL_DEVICE_TYPE, type))
        return "accelerator";
    /* A simulator claims every type at once. */
    if (type & CL_DEVICE_TYPE_CPU)
        return "cpu";
    return type & CL_DEVICE_TYPE_GPU ? "gpu" : "accelerator";
}

/* AMD's query leaves out the domain, so it is taken from the one card of theirs that has the rest.
 */
static unsigned amd_domain(unsigned bus, unsigned slot, unsigned function)
{
    AUTO_FREE char *pattern =
        format("/sys/bus/pci/drivers/amdgpu/*:%02x:%02x.%x", bus, slot, function);
    AUTO_STRINGS struct strings cards = os_glob(pattern);
    return cards.count == 1 ? (unsigned)strtoul(base_name(cards.items[0]), NULL, 16) : 0;
}

static void describe_place(json_t *device, cl_device_id id, const char *extensions)
{
    cl_uint place[4] = {0};
    struct amd_topology amd = {0};
    if (contains_word(extensions, "cl_khr_pci_bus_info") && QUERY(id, QUERY_PCI_BUS_INFO, place)) {
        listing_set_pci(device, place[0], place[1], place[2], place[3]);
    } else if (contains_word(extensions, "cl_nv_device_attribute_query") &&
               QUERY(id, QUERY_PCI_BUS_NV, place[1]) && QUERY(id, QUERY_PCI_SLOT_NV, place[2])) {
        listing_set_pci(device, QUERY(id, QUERY_PCI_DOMAIN_NV, place[0]) ? place[0] : 0, place[1],
                        place[2], 0);
    } else if (contains_word(extensions, "cl_amd_device_attribute_query") &&
               QUERY(id, CL_DEVICE_TOPOLOGY_AMD, amd) && amd.type == TOPOLOGY_OF_PCIE) {
        listing_set_pci(device, amd_domain(amd.bus, amd.slot, amd.function), amd.bus, amd.slot,
                        amd.function);
    }
    uint8_t uuid[CL_UUID_SIZE_KHR];
    if (contains_word(extensions, "cl_khr_device_uuid") && QUERY(id, CL_DEVICE_UUID_KHR, uuid))
        listing_set_uuid(device, uuid);
    cl_uint number = 0;
    if (QUERY(id, CL_DEVICE_VENDOR_ID, number))
        listing_set_id(device, "vendor_id", number);
    if (contains_word(extensions, "cl_intel_device_attribute_query") &&
        QUERY(id, QUERY_DEVICE_ID_INTEL, number))
        listing_set_id(device, "device_id", number);
    cl_bool shares_memory = CL_FALSE;
    if (QUERY(id, CL_DEVICE_HOST_UNIFIED_MEMORY, shares_memory))
        set_flag(device, "integrated", shares_memory);
}

static void describe_memory(json_t *device, cl_device_id id, const char *extensions)
{
    set_size(device, "memory_total", id, CL_DEVICE_GLOBAL_MEM_SIZE);
    set_size(device, "largest_allocation", id, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    size_t free_kibibytes[2] = {0};
    if (contains_word(extensions, "cl_amd_device_attribute_query") &&
        QUERY(id, CL_DEVICE_GLOBAL_FREE_MEMORY_AMD, free_kibibytes))
        listing_set_free_memory(device, (uint64_t)free_kibibytes[0] * 1024);
    cl_uint alignment_bits = 0;
    if (QUERY(id, CL_DEVICE_MEM_BASE_ADDR_ALIGN, alignment_bits))
        set_integer(device, "sub_buffer_alignment", alignment_bits / 8);
}

static void describe_sub_groups(json_t *device, cl_device_id id, const char *extensions)
{
    json_t *listed = set(device, "sub_group_sizes", json_array());
    size_t sizes[MOST_SUB_GROUP_SIZES] = {0};
    if (!contains_word(extensions, "cl_intel_required_subgroup_size") ||
        !QUERY(id, CL_DEVICE_SUB_GROUP_SIZES_INTEL, sizes))
        return;
    for (size_t i = 0; i < COUNT_OF(sizes) && sizes[i]; i++)
        json_array_append_new(listed, json_integer((json_int_t)sizes[i]));
}

static void describe_spirv(json_t *device, cl_device_id id)
{
    json_t *versions = set(device, "spirv_versions", json_array());
    AUTO_FREE char *text = query_text(id, CL_DEVICE_IL_VERSION);
    AUTO_STRINGS struct strings languages = strings_split(text, " ");
    FOR_EACH_STRING (language, languages)
        if (starts_with(language, "SPIR-V_"))
            json_array_append_new(versions, new_string(language + strlen("SPIR-V_")));
}

/* OpenCL 2 requires non-uniform work-groups; the query exists only from 3.0, where they are
 * optional. */
static void describe_language(json_t *device, cl_device_id id)
{
    const char *version = get_string(device, "api_version");
    long major =
        starts_with(version, "OpenCL ") ? strtol(version + strlen("OpenCL "), NULL, 10) : 1;
    bool has_c2 = starts_with(get_string(device, "opencl_c_version"), "OpenCL C 2");
    cl_bool claimed = CL_FALSE;
    set_flag(device, "non_uniform_work_groups",
             major >= 3 ? QUERY(id, CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, claimed) && claimed
                        : has_c2);
    set_string(device, "newest_opencl_c", major >= 3 ? "3.0" : has_c2 ? "2.0" : "1.2");
}

json_t *opencl_describe(cl_device_id id)
{
    json_t *device = json_object();
    AUTO_FREE char *extensions = query_text(id, CL_DEVICE_EXTENSIONS);
    set_string(device, "type", type_of(id));
    set_text(device, "name", id, CL_DEVICE_NAME);
    set_text(device, "vendor", id, CL_DEVICE_VENDOR);
    set_text(device, "driver_version", id, CL_DRIVER_VERSION);
    set_text(device, "api_version", id, CL_DEVICE_VERSION);
    set_text(device, "opencl_c_version", id, CL_DEVICE_OPENCL_C_VERSION);
    describe_language(device, id);
    describe_place(device, id, extensions);
    describe_memory(device, id, extensions);
    AUTO_FREE char *profile = query_text(id, CL_DEVICE_PROFILE);
    if (same(profile, "EMBEDDED_PROFILE") && !contains_word(extensions, "cles_khr_int64"))
        set_flag(device, "lacks_int64", true);
    set_flag(device, "fp16", contains_word(extensions, "cl_khr_fp16"));
    bool intel_sub_groups = contains_word(extensions, "cl_intel_subgroups");
    set_flag(device, "sub_groups",
             intel_sub_groups || contains_word(extensions, "cl_khr_subgroups"));
    set_flag(device, "sub_group_shuffle", contains_word(extensions, "cl_khr_subgroup_shuffle"));
    describe_sub_groups(device, id, extensions);
    describe_spirv(device, id);
    cl_bool has_compiler = CL_TRUE;
    if (string_is(device, "type", "accelerator") &&
        QUERY(id, CL_DEVICE_COMPILER_AVAILABLE, has_compiler) && !has_compiler)
        set_string(device, "cannot_run_kernels", "it has no compiler");
    size_t group_size = 0;
    if (QUERY(id, CL_DEVICE_MAX_WORK_GROUP_SIZE, group_size))
        set_integer(device, "largest_work_group", (long long)group_size);
    return device;
}
