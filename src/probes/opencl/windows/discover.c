/* Which drivers Khronos's OpenCL.dll would load. */
#include "probes/compute/discovery.h"
#include "probes/machine/windows/registrations.h"
#include "probes/opencl/opencl.h"

#define EXTRA_DRIVERS "OCL_ICD_FILENAMES"
#define ADAPTER_VALUE "OpenCLDriverName"

/* Programs ship loaders of every age, and each knows only the places that its file names. */
static bool loader_knows(const json_t *facts, const char *name)
{
    return !has(facts, "loader.path") ||
           discovery_file_mentions(get_string(facts, "loader.path"), name);
}

json_t *opencl_discover(const json_t *environment)
{
    json_t *facts = discovery_new(OPENCL_LOADER, environment);
    if (loader_passes_to_host(facts))
        return facts;
    json_auto_t *found = json_array();
    if (loader_knows(facts, EXTRA_DRIVERS))
        registrations_of_variable(process_is_elevated()
                                      ? set(facts, "drivers_ignored_when_elevated", json_array())
                                      : found,
                                  EXTRA_DRIVERS, LIST_SEPARATOR, environment);
    registrations_of_adapters(loader_knows(facts, ADAPTER_VALUE)
                                  ? found
                                  : set(facts, "drivers_hidden_from_loader", json_array()),
                              ADAPTER_VALUE);
    if (loader_knows(facts, "GetPackagesByPackageFamily"))
        registrations_of_compatibility_pack(found, "x64/OpenCLOn12.dll");
    registrations_of_key(found, "OpenCL\\Vendors", false);
    registrations_add_drivers(facts, found, environment);
    return facts;
}
