/* The display adapters on the PCI bus, under the names that Linux's probe uses, and what Windows
 * says about them. Remote and virtual adapters are on no bus, and compute nothing. */
#include "base/vendors.h"
#include "probes/common/probe.h"
#include "probes/machine/gpu_ids.h"
#include "probes/machine/intel_families.h"
#include "probes/machine/windows/adapters.h"
#include "probes/machine/windows/registrations.h"
#include "probes/machine/windows/registry.h"

static json_t *describe_gpu(const json_t *adapter)
{
    static const char *const members[] = {
        "pci",         "vendor_id", "device_id",     "driver_version", "driver_provider",
        "driver_date", "problem",   "needs_restart", "video_memory"};
    json_t *gpu = json_object();
    for (size_t i = 0; i < COUNT_OF(members); i++)
        set_from(gpu, members[i], adapter);
    unsigned device_id = (unsigned)strtoul(get_string(gpu, "device_id"), NULL, 16);
    if (string_is(gpu, "vendor_id", VENDOR_INTEL))
        intel_describe_family(gpu, device_id);
    const char *service = get_string(adapter, "service");
    set_flag(gpu, "basic_driver", same_ignoring_case(service, "BasicDisplay"));
    set_string(gpu, "driver", service);
    set_flag(gpu, "can_compute", gpu_can_compute(gpu, device_id));
    gpu_note_if_integrated(gpu, device_id);

    /* The name comes with the maker's driver; without one, Windows has only a general one. */
    const char *maker = vendor_name(get_string(gpu, "vendor_id"));
    bool is_generic =
        !has(adapter, "name") || (*maker && (!*service || get_flag(gpu, "basic_driver")));
    set_string(gpu, "name", get_string(adapter, "name"));
    if (is_generic)
        set_format(gpu, "name", "%s%s%s GPU", *maker ? maker : "Unknown",
                   has(gpu, "family") ? " " : "", get_string(gpu, "family"));
    set_flag(gpu, "name_is_generic", is_generic);
    return gpu;
}

static json_t *describe_watchdog(void)
{
    static const char *const values[] = {"TdrLevel", "TdrDelay"};
    json_t *watchdog = json_object();
    AUTO_KEY HKEY key =
        registry_open(HKEY_LOCAL_MACHINE, "SYSTEM\\CurrentControlSet\\Control\\GraphicsDrivers");
    for (size_t i = 0; i < COUNT_OF(values); i++)
        if (registry_number(key, values[i]) >= 0)
            set_integer(watchdog, values[i], registry_number(key, values[i]));
    return watchdog;
}

static json_t *collect(void)
{
    json_t *facts = json_pack("{sb s[]}", "visible", true, "gpus");
    FOR_EACH (adapter, adapters_present()) {
        if (!string_is(adapter, "kind", "display"))
            continue;
        /* Wine makes up an adapter of no maker, or one from the last digits of a software
         * renderer's id. */
        if (has(adapter, "vendor_id") && !starts_with(get_string(adapter, "vendor_id"), "000"))
            append(facts, "gpus", describe_gpu(adapter));
        else
            append(facts, "other_adapters", new_string(get_string(adapter, "name")));
    }
    set(facts, "watchdog", describe_watchdog());
    AUTO_FREE char *pack = compatibility_pack_folder();
    set_string(facts, "compatibility_pack", pack ? base_name(pack) : NULL);
    return facts;
}

const struct machine_probe pci_probe = {.id = "pci", .collect = collect};
