/* The functions that doctor takes from the Vulkan loader (compute/loader.h). */
#pragma once

/* The loader exports every core function, so none needs vkGetInstanceProcAddr. */
#define VULKAN_CALLS(REQUIRED)                                                                     \
    REQUIRED(vkCreateInstance)                                                                     \
    REQUIRED(vkEnumeratePhysicalDevices)                                                           \
    REQUIRED(vkEnumerateDeviceExtensionProperties)                                                 \
    REQUIRED(vkGetPhysicalDeviceProperties)                                                        \
    REQUIRED(vkGetPhysicalDeviceProperties2)                                                       \
    REQUIRED(vkGetPhysicalDeviceFeatures2)                                                         \
    REQUIRED(vkGetPhysicalDeviceMemoryProperties)                                                  \
    REQUIRED(vkGetPhysicalDeviceMemoryProperties2)                                                 \
    REQUIRED(vkGetPhysicalDeviceQueueFamilyProperties)                                             \
    REQUIRED(vkCreateDevice)                                                                       \
    REQUIRED(vkDestroyDevice)                                                                      \
    REQUIRED(vkGetDeviceQueue)                                                                     \
    REQUIRED(vkCreateCommandPool)                                                                  \
    REQUIRED(vkDestroyCommandPool)                                                                 \
    REQUIRED(vkResetCommandPool)                                                                   \
    REQUIRED(vkAllocateCommandBuffers)                                                             \
    REQUIRED(vkBeginCommandBuffer)                                                                 \
    REQUIRED(vkEndCommandBuffer)                                                                   \
    REQUIRED(vkQueueSubmit)                                                                        \
    REQUIRED(vkQueueWaitIdle)                                                                      \
    REQUIRED(vkCreateDescriptorSetLayout)                                                          \
    REQUIRED(vkDestroyDescriptorSetLayout)                                                         \
    REQUIRED(vkCreateDescriptorPool)                                                               \
    REQUIRED(vkDestroyDescriptorPool)                                                              \
    REQUIRED(vkResetDescriptorPool)                                                                \
    REQUIRED(vkAllocateDescriptorSets)                                                             \
    REQUIRED(vkUpdateDescriptorSets)                                                               \
    REQUIRED(vkCreatePipelineLayout)                                                               \
    REQUIRED(vkDestroyPipelineLayout)                                                              \
    REQUIRED(vkCreateShaderModule)                                                                 \
    REQUIRED(vkDestroyShaderModule)                                                                \
    REQUIRED(vkCreateComputePipelines)                                                             \
    REQUIRED(vkDestroyPipeline)                                                                    \
    REQUIRED(vkCreateBuffer)                                                                       \
    REQUIRED(vkDestroyBuffer)                                                                      \
    REQUIRED(vkGetBufferMemoryRequirements)                                                        \
    REQUIRED(vkAllocateMemory)                                                                     \
    REQUIRED(vkFreeMemory)                                                                         \
    REQUIRED(vkBindBufferMemory)                                                                   \
    REQUIRED(vkMapMemory)                                                                          \
    REQUIRED(vkCmdCopyBuffer)                                                                      \
    REQUIRED(vkCmdPipelineBarrier)                                                                 \
    REQUIRED(vkCmdBindPipeline)                                                                    \
    REQUIRED(vkCmdBindDescriptorSets)                                                              \
    REQUIRED(vkCmdPushConstants)                                                                   \
    REQUIRED(vkCmdDispatch)
