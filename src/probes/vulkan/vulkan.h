/* What the files of the Vulkan probe share. */
#pragma once

#include <vulkan/vulkan_core.h>

#include "base/platform.h"
#include "probes/compute/device.h"
#include "probes/compute/loader.h"
#include "probes/vulkan/calls.h"

#define VULKAN_LOADER BY_SYSTEM("libvulkan.so.1", "vulkan-1.dll")

extern struct vulkan_calls {
    VULKAN_CALLS(LOADER_POINTER)
} vk;

/* Null for VK_SUCCESS. */
json_t *vulkan_failure(const char *call, VkResult code);
#define VULKAN_CALL(function, ...) vulkan_failure(#function, vk.function(__VA_ARGS__))

/* Besides the drivers, `implicit_layers`: [{name, library, source, disabled_by: a variable}]. */
json_t *vulkan_discover(const json_t *environment);
json_t *vulkan_restrict_to(const json_t *facts, const json_t *drivers, const char *folder);

struct proposals;
void vulkan_propose(struct proposals *proposals, const json_t *facts);

json_t *vulkan_open(void *handle, struct compute_device **device_ret);
