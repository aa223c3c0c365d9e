/* Which drivers ze_loader.dll would load: those that the adapters' keys name. */
#include "probes/compute/discovery.h"
#include "probes/level_zero/level_zero.h"
#include "probes/machine/windows/registrations.h"

json_t *level_zero_discover(const json_t *environment)
{
    json_t *facts = discovery_new(LEVEL_ZERO_LOADER, environment);
    json_auto_t *found = json_array();
    registrations_of_variable(found, LEVEL_ZERO_REPLACEMENTS, ",", environment);
    if (!json_array_size(found))
        registrations_of_adapters(found, "LevelZeroDriverPath");
    registrations_add_drivers(facts, found, environment);
    set_flag(get(facts, "loader"), "has_init_drivers",
             has(facts, "loader.path") &&
                 discovery_file_mentions(get_string(facts, "loader.path"), "zeInitDrivers"));
    return facts;
}
