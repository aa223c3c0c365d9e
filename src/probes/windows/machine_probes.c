#include "probes/probe.h"

extern const struct machine_probe system_probe, variables_probe, pci_probe, oneapi_probe;

/* Whatever is installed can be seen, since Windows has no --sysroot. */
static json_t *collect_libraries(void)
{
    return json_pack("{sb}", "recorded", true);
}

static const struct machine_probe libraries_probe = {.id = "libraries",
                                                     .collect = collect_libraries};

const struct machine_probe *const machine_probes[] = {
    &system_probe, &variables_probe, &pci_probe, &libraries_probe, &oneapi_probe, NULL};
