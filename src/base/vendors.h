/* GPU makers, by PCI vendor id, and which drivers are theirs. */
#pragma once

#include "base/json.h"

#define VENDOR_INTEL "8086"
#define VENDOR_NVIDIA "10de"
#define VENDOR_AMD "1002"

/* "Intel", or "" for another maker. */
const char *vendor_name(const char *vendor);

/* The makers whose GPUs a driver's library drives, separated by spaces: "" for a driver that
 * computes on the CPU, and null for one that is not known. */
const char *vendors_of_driver(const char *library);

bool driver_serves_vendor(const char *library, const char *vendor);

/* As above, but not for Mesa's OpenCL drivers, which are installed everywhere and often list
 * nothing. */
bool driver_is_makers_own(const char *library, const char *vendor);

/* Whether a device is one of Microsoft's compatibility pack, which lists each adapter again through
 * Direct3D 12. */
bool device_is_layered(const json_t *device);
