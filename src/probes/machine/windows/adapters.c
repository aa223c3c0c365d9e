#include "probes/machine/windows/adapters.h"

#include <string.h>

#include "base/selector.h"
#include "probes/machine/windows/registry.h"

#include <initguid.h>

#include <cfgmgr32.h>
#include <devpkey.h>
#include <setupapi.h>

#define LONGEST_PROPERTY 4096
#define DISPLAY_CONTROLLER "PCI\\CC_03"
#define CLASS_KEYS "SYSTEM\\CurrentControlSet\\Control\\Class"

struct device {
    HDEVINFO set;
    SP_DEVINFO_DATA data;
};

static struct strings strings_property(struct device *device, DWORD property)
{
    wchar_t value[LONGEST_PROPERTY + 2] = {0};
    return registry_split(SetupDiGetDeviceRegistryPropertyW(device->set, &device->data, property,
                                                            NULL, (BYTE *)value,
                                                            LONGEST_PROPERTY * sizeof *value, NULL)
                              ? value
                              : L"");
}

static void set_text(json_t *adapter, const char *key, struct device *device, DWORD property)
{
    AUTO_STRINGS struct strings strings = strings_property(device, property);
    set_string(adapter, key, strings.count ? strings.items[0] : NULL);
}

static bool read_property(struct device *device, const DEVPROPKEY *property, void *value,
                          DWORD size)
{
    DEVPROPTYPE type = 0;
    return SetupDiGetDevicePropertyW(device->set, &device->data, property, &type, value, size, NULL,
                                     0);
}

static DWORD number_property(struct device *device, const DEVPROPKEY *property)
{
    DWORD number = 0;
    return read_property(device, property, &number, sizeof number) ? number : 0;
}

/* A card without a driver has no class yet, but the bus still says what it is. */
static const char *kind_of(struct device *device)
{
    static const struct {
        GUID class;
        const char *kind;
    } classes[] = {
        {{0x4d36e968, 0xe325, 0x11ce, {0xbf, 0xc1, 0x08, 0x00, 0x2b, 0xe1, 0x03, 0x18}}, "display"},
        {{0xf01a9d53, 0x3ff6, 0x48d2, {0x9f, 0x97, 0xc8, 0xa7, 0x00, 0x4b, 0xe1, 0x0c}},
         "accelerator"},
        {{0x5c4c3332, 0x344d, 0x483c, {0x87, 0x39, 0x25, 0x9e, 0x93, 0x4c, 0x9c, 0xc8}},
         "component"},
    };
    AUTO_STRINGS struct strings ids = strings_property(device, SPDRP_COMPATIBLEIDS);
    FOR_EACH_STRING (id, ids)
        if (starts_with(_strupr(id), DISPLAY_CONTROLLER))
            return "display";
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (memcmp(&classes[i].class, &device->data.ClassGuid, sizeof(GUID)) == 0)
            return classes[i].kind;
    return NULL;
}

static void set_id(json_t *adapter, const char *key, const char *mark)
{
    const char *at = strstr(get_string(adapter, "instance"), mark);
    if (at)
        set_format(adapter, key, "%04lx", strtoul(at + strlen(mark), NULL, 16) & 0xFFFF);
}

static void describe_bus(json_t *adapter, struct device *device)
{
    if (!starts_with(get_string(adapter, "instance"), "PCI\\"))
        return;
    set_id(adapter, "vendor_id", "VEN_");
    set_id(adapter, "device_id", "DEV_");
    /* The segment stands above the bus's eight bits, and the slot above the function's sixteen. */
    DWORD bus = number_property(device, &DEVPKEY_Device_BusNumber);
    DWORD place = number_property(device, &DEVPKEY_Device_Address);
    char address[PCI_ADDRESS_SIZE];
    pci_address_format(address, bus >> 8, bus & 0xFF, place >> 16 & 0x1F, place & 7);
    set_string(adapter, "pci", bus || place ? address : NULL);
}

static void describe_state(json_t *adapter, struct device *device)
{
    DWORD problem = number_property(device, &DEVPKEY_Device_ProblemCode);
    DWORD status = number_property(device, &DEVPKEY_Device_DevNodeStatus);
    if (problem)
        set_integer(adapter, "problem", problem);
    set_flag(adapter, "needs_restart", problem == CM_PROB_NEED_RESTART || status & DN_NEED_RESTART);
    wchar_t parent[MAX_DEVICE_ID_LEN + 1] = {0};
    if (read_property(device, &DEVPKEY_Device_Parent, parent, sizeof parent - sizeof *parent)) {
        AUTO_FREE char *narrow = win32_narrow(parent);
        set_string(adapter, "parent", narrow);
    }
}

static void describe_driver(json_t *adapter, struct device *device)
{
    static const char *const texts[][2] = {{"driver_version", "DriverVersion"},
                                           {"driver_provider", "ProviderName"},
                                           {"driver_date", "DriverDate"}};
    static const char *const lists[] = {"OpenCLDriverName", "LevelZeroDriverPath",
                                        "VulkanDriverName", "VulkanImplicitLayers"};
    json_t *registers = set(adapter, "registers", json_object());
    AUTO_STRINGS struct strings names = strings_property(device, SPDRP_DRIVER);
    if (!names.count)
        return;
    AUTO_FREE char *path = format(CLASS_KEYS "\\%s", names.items[0]);
    AUTO_KEY HKEY key = registry_open(HKEY_LOCAL_MACHINE, path);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        AUTO_FREE char *text = registry_string(key, texts[i][1]);
        set_string(adapter, texts[i][0], text);
    }
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        AUTO_STRINGS struct strings paths = registry_strings(key, lists[i]);
        set(registers, lists[i], new_string_array(&paths));
    }
    long long memory = registry_number(key, "HardwareInformation.qwMemorySize");
    if (memory > 0)
        set_integer(adapter, "video_memory", memory);
}

static json_t *describe(struct device *device, const char *kind)
{
    json_t *adapter = json_pack("{ss}", "kind", kind);
    wchar_t wide[MAX_DEVICE_ID_LEN + 1] = {0};
    SetupDiGetDeviceInstanceIdW(device->set, &device->data, wide, MAX_DEVICE_ID_LEN, NULL);
    AUTO_FREE char *instance = win32_narrow(wide);
    set_string(adapter, "instance", instance);
    set_text(adapter, "name", device, SPDRP_DEVICEDESC);
    set_text(adapter, "name", device, SPDRP_FRIENDLYNAME);
    set_text(adapter, "service", device, SPDRP_SERVICE);
    describe_bus(adapter, device);
    describe_state(adapter, device);
    describe_driver(adapter, device);
    return adapter;
}

const json_t *adapters_present(void)
{
    static json_t *adapters;
    if (adapters)
        return adapters;
    adapters = json_array();
    struct device device = {
        .set = SetupDiGetClassDevsW(NULL, NULL, NULL, DIGCF_ALLCLASSES | DIGCF_PRESENT),
        .data.cbSize = sizeof device.data};
    if (device.set == INVALID_HANDLE_VALUE)
        return adapters;
    for (DWORD i = 0; SetupDiEnumDeviceInfo(device.set, i, &device.data); i++) {
        const char *kind = kind_of(&device);
        if (kind)
            json_array_append_new(adapters, describe(&device, kind));
    }
    SetupDiDestroyDeviceInfoList(device.set);
    return adapters;
}
