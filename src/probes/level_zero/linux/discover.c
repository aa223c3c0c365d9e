/* Which drivers the Level Zero loader at hand would load. On Linux it has no manifests: it tries
 * the names that are built into it. */
#include "linker/library_search.h"
#include "os/environment.h"
#include "probes/common/proposals.h"
#include "probes/compute/discovery.h"
#include "probes/level_zero/level_zero.h"

static const char *const known_drivers[] = {
    "libze_intel_gpu.so.1",
    "libze_intel_gpu_legacy1.so.1",
    "libze_intel_vpu.so.1",
    "libze_intel_npu.so.1",
};

/* From release 1.26 the loader first looks for the file by itself, and knows no run path. */
static bool loader_would_try(const char *loader, const char *name, const json_t *environment)
{
    if (!discovery_file_mentions(loader, name))
        return false;
    AUTO_FREE char *without_run_path = library_find(name, NULL, environment);
    return without_run_path || !discovery_file_mentions(loader, "/etc/ld.so.conf");
}

json_t *level_zero_discover(const json_t *environment)
{
    json_t *facts = discovery_new(LEVEL_ZERO_LOADER, environment);
    const char *loader = json_string_value(get(facts, "loader.path"));
    const char *replacements = environment_get(environment, LEVEL_ZERO_REPLACEMENTS);
    AUTO_STRINGS struct strings libraries = strings_split(replacements, ",");
    FOR_EACH_STRING (library, libraries)
        discovery_add_driver(facts, library, LEVEL_ZERO_REPLACEMENTS, environment);
    for (size_t i = 0; !replacements && i < COUNT_OF(known_drivers); i++) {
        AUTO_FREE char *path = library_find(known_drivers[i], loader, environment);
        if (path && (!loader || loader_would_try(loader, known_drivers[i], environment)))
            discovery_add_driver(facts, known_drivers[i], NULL, environment);
        else if (path)
            append(facts, "drivers_unknown_to_loader", new_string(path));
    }
    set_flag(get(facts, "loader"), "has_init_drivers",
             loader && discovery_file_mentions(loader, "zeInitDrivers"));
    return facts;
}

void level_zero_propose(struct proposals *proposals, const json_t *facts)
{
    FOR_EACH (unknown, get(facts, "drivers_unknown_to_loader"))
        if (proposals_want_driver(proposals, string_of(unknown)))
            propose(proposals, "register", string_of(unknown),
                    level_zero_choose(get(facts, "drivers"), string_of(unknown)));
    if (!get_count(facts, "drivers") && proposals_want_driver(proposals, known_drivers[0]))
        propose_folder_of(proposals, known_drivers[0]);
}
