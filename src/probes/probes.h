/* The probes that this build has. */
#pragma once

#include "probes/common/probe.h"

/* In the order of the report, and ended by a null pointer. */
extern const struct machine_probe *const machine_probes[];
extern const struct api_probe *const api_probes[];

extern const struct machine_probe pci_probe;

/* Null if this build has no such API. */
const struct api_probe *api_probe_named(const char *id);
