/* The present devices that may bring compute drivers, as Plug and Play knows them. No driver is
 * loaded for this. */
#pragma once

#include "base/json.h"

/* An array, read once, of
 *   kind              "display", "accelerator" or "component" (software that belongs to a device)
 *   instance, parent? the ids of the device and of the one above it
 *   name?, service?, driver_version?, driver_provider?, driver_date?, video_memory?
 *   vendor_id?, device_id?, pci?   for one on the PCI bus
 *   problem?          Device Manager's code
 *   needs_restart
 *   registers         {OpenCLDriverName, LevelZeroDriverPath, VulkanDriverName,
 *                      VulkanImplicitLayers}: arrays of paths */
const json_t *adapters_present(void);
