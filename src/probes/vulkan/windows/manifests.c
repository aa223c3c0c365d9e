#include "probes/vulkan/manifests.h"

#include "probes/machine/windows/registrations.h"

void manifests_add_installed(struct strings *manifests, enum manifest_kind kind,
                             const json_t *environment)
{
    (void)environment;
    json_auto_t *found = json_array();
    if (kind == MANIFESTS_OF_DRIVERS) {
        registrations_of_adapters(found, "VulkanDriverName");
        registrations_of_key(found, "Vulkan\\Drivers", false);
        registrations_of_compatibility_pack(found, "dzn_icd*64.json");
    } else {
        registrations_of_adapters(found, "VulkanImplicitLayers");
        registrations_of_key(found, "Vulkan\\ImplicitLayers", false);
        if (!process_is_elevated())
            registrations_of_key(found, "Vulkan\\ImplicitLayers", true);
    }
    FOR_EACH (registration, found)
        if (!get_flag(registration, "disabled"))
            strings_add_unique(manifests, get_string(registration, "path"));
}

bool manifests_can_be_chosen(void)
{
    return !process_is_elevated();
}
