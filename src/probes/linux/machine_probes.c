#include "probes/probe.h"

extern const struct machine_probe system_probe, variables_probe, pci_probe, kernel_log_probe,
    libraries_probe, oneapi_probe, packages_probe, nodes_probe, caches_probe;

const struct machine_probe *const machine_probes[] = {
    &system_probe, &variables_probe, &pci_probe,   &kernel_log_probe, &libraries_probe,
    &oneapi_probe, &packages_probe,  &nodes_probe, &caches_probe,     NULL,
};
