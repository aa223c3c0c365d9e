/* compute/device.h on Vulkan. Buffers are in the device's own memory, and reached through staging
 * buffers, as ggml's are. */
#include <string.h>

#include "base/embedded.h"
#include "probes/vulkan/vulkan.h"
#include "worker/reply.h"

#define BINDINGS 3
#define NUMBER_BYTES 16
#define MOST_QUEUE_FAMILIES 64
#define STAGING (VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)

struct vulkan_device {
    struct compute_device base;
    VkPhysicalDevice physical;
    VkDevice device;
    VkQueue queue;
    VkCommandPool command_pool;
    VkCommandBuffer commands;
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool descriptor_pool;
    VkPipelineLayout layout;
};

struct buffer {
    VkBuffer buffer;
    VkDeviceMemory memory;
};

/* A call that fails leaves its result undefined, and a null handle is safe to destroy. */
static json_t *clear_on_failure(json_t *failure, void *handle)
{
    if (failure)
        memset(handle, 0, sizeof(uint64_t));
    return failure;
}
#define CREATE(function, owner, description, handle)                                               \
    clear_on_failure(VULKAN_CALL(function, owner, description, NULL, handle), (void *)(handle))

static struct vulkan_device *vulkan(struct compute_device *base)
{
    return (struct vulkan_device *)base;
}

static json_t *build(struct compute_device *base, struct bytes code, void **program_ret)
{
    const VkShaderModuleCreateInfo creation = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                               .codeSize = code.size,
                                               .pCode = code.data};
    return CREATE(vkCreateShaderModule, vulkan(base)->device, &creation,
                  (VkShaderModule *)program_ret);
}

static json_t *find_kernel(struct compute_device *base, void *program, const char *name,
                           void **kernel_ret)
{
    const VkComputePipelineCreateInfo creation = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .module = program,
                  .pName = name},
        .layout = vulkan(base)->layout,
    };
    return VULKAN_CALL(vkCreateComputePipelines, vulkan(base)->device, VK_NULL_HANDLE, 1, &creation,
                       NULL, (VkPipeline *)kernel_ret);
}

static void destroy_buffer(const struct vulkan_device *device, const struct buffer *buffer)
{
    vk.vkDestroyBuffer(device->device, buffer->buffer, NULL);
    vk.vkFreeMemory(device->device, buffer->memory, NULL);
}

/* The buffer is to be destroyed even after a failure. */
static json_t *create_buffer(const struct vulkan_device *device, size_t size,
                             VkMemoryPropertyFlags wanted, struct buffer *buffer)
{
    const VkBufferCreateInfo creation = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                         .size = size,
                                         .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                                  VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                                  VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    json_t *failure = CREATE(vkCreateBuffer, device->device, &creation, &buffer->buffer);
    if (failure)
        return failure;
    VkMemoryRequirements needs;
    VkPhysicalDeviceMemoryProperties memory;
    vk.vkGetBufferMemoryRequirements(device->device, buffer->buffer, &needs);
    vk.vkGetPhysicalDeviceMemoryProperties(device->physical, &memory);
    for (uint32_t type = 0; type < memory.memoryTypeCount && type < VK_MAX_MEMORY_TYPES; type++) {
        if (!(needs.memoryTypeBits >> type & 1) ||
            (memory.memoryTypes[type].propertyFlags & wanted) != wanted)
            continue;
        const VkMemoryAllocateInfo allocation = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                                 .allocationSize = needs.size,
                                                 .memoryTypeIndex = type};
        failure = CREATE(vkAllocateMemory, device->device, &allocation, &buffer->memory);
        return failure ? failure
                       : VULKAN_CALL(vkBindBufferMemory, device->device, buffer->buffer,
                                     buffer->memory, 0);
    }
    return reply_failure(NULL, 0, NULL, "the device has no memory of a type that Vulkan requires");
}

static void release(struct compute_device *base, enum resource kind, void *resource)
{
    if (kind == RESOURCE_PROGRAM) {
        vk.vkDestroyShaderModule(vulkan(base)->device, resource, NULL);
    } else if (kind == RESOURCE_KERNEL) {
        vk.vkDestroyPipeline(vulkan(base)->device, resource, NULL);
    } else {
        destroy_buffer(vulkan(base), resource);
        free(resource);
    }
}

static json_t *allocate(struct compute_device *base, size_t size, void **buffer_ret)
{
    *buffer_ret = must_alloc(1, sizeof(struct buffer));
    json_t *failure =
        create_buffer(vulkan(base), size, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, *buffer_ret);
    if (failure)
        release(base, RESOURCE_BUFFER, *buffer_ret);
    return failure;
}

static json_t *begin_commands(const struct vulkan_device *device)
{
    const VkCommandBufferBeginInfo beginning = {.sType =
                                                    VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    json_t *failure = VULKAN_CALL(vkResetCommandPool, device->device, device->command_pool, 0);
    return failure ? failure : VULKAN_CALL(vkBeginCommandBuffer, device->commands, &beginning);
}

/* Ends with a barrier, so that whatever comes next sees what was written. */
static json_t *run_commands(const struct vulkan_device *device)
{
    const VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                     .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT |
                                                      VK_ACCESS_MEMORY_WRITE_BIT |
                                                      VK_ACCESS_HOST_READ_BIT};
    vk.vkCmdPipelineBarrier(device->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                            VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                            &barrier, 0, NULL, 0, NULL);
    const VkSubmitInfo submission = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                     .commandBufferCount = 1,
                                     .pCommandBuffers = &device->commands};
    json_t *failure = VULKAN_CALL(vkEndCommandBuffer, device->commands);
    if (!failure)
        failure = VULKAN_CALL(vkQueueSubmit, device->queue, 1, &submission, VK_NULL_HANDLE);
    return failure ? failure : VULKAN_CALL(vkQueueWaitIdle, device->queue);
}

static json_t *transfer(const struct vulkan_device *device, const struct buffer *buffer,
                        struct bytes host, bool to_device)
{
    struct buffer staging = {0};
    void *mapped = NULL;
    json_t *failure = create_buffer(device, host.size, STAGING, &staging);
    if (!failure)
        failure =
            VULKAN_CALL(vkMapMemory, device->device, staging.memory, 0, VK_WHOLE_SIZE, 0, &mapped);
    if (!failure)
        failure = begin_commands(device);
    if (!failure && mapped) {
        /* Also before reading: reused staging memory could still hold an earlier right answer. */
        memcpy(mapped, host.data, host.size);
        vk.vkCmdCopyBuffer(device->commands, to_device ? staging.buffer : buffer->buffer,
                           to_device ? buffer->buffer : staging.buffer, 1,
                           &(VkBufferCopy){.size = host.size});
        failure = run_commands(device);
        if (!failure && !to_device)
            memcpy(host.data, mapped, host.size);
    }
    destroy_buffer(device, &staging);
    return failure;
}

static json_t *write_buffer(struct compute_device *base, void *buffer, struct bytes source)
{
    return transfer(vulkan(base), buffer, source, true);
}

static json_t *read_buffer(struct compute_device *base, void *buffer, struct bytes destination)
{
    return transfer(vulkan(base), buffer, destination, false);
}

static json_t *launch_groups(struct compute_device *base, void *kernel, const struct launch *launch)
{
    const struct vulkan_device *device = vulkan(base);
    const VkDescriptorSetAllocateInfo allocation = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = device->descriptor_pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &device->set_layout};
    VkDescriptorSet bindings = VK_NULL_HANDLE;
    vk.vkResetDescriptorPool(device->device, device->descriptor_pool, 0);
    json_t *failure = VULKAN_CALL(vkAllocateDescriptorSets, device->device, &allocation, &bindings);
    if (!failure)
        failure = begin_commands(device);
    if (failure)
        return failure;
    for (uint32_t i = 0; i < launch->buffer_count; i++) {
        const VkDescriptorBufferInfo whole = {
            .buffer = ((const struct buffer *)launch->buffers[i])->buffer, .range = VK_WHOLE_SIZE};
        const VkWriteDescriptorSet binding = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                              .dstSet = bindings,
                                              .dstBinding = i,
                                              .descriptorCount = 1,
                                              .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                              .pBufferInfo = &whole};
        vk.vkUpdateDescriptorSets(device->device, 1, &binding, 0, NULL);
    }
    vk.vkCmdBindPipeline(device->commands, VK_PIPELINE_BIND_POINT_COMPUTE, kernel);
    vk.vkCmdBindDescriptorSets(device->commands, VK_PIPELINE_BIND_POINT_COMPUTE, device->layout, 0,
                               1, &bindings, 0, NULL);
    vk.vkCmdPushConstants(device->commands, device->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                          NUMBER_BYTES, launch->numbers);
    vk.vkCmdDispatch(device->commands, launch->groups[0], launch->groups[1], 1);
    return run_commands(device);
}

static void close_device(struct compute_device *base)
{
    const struct vulkan_device *device = vulkan(base);
    if (device->device) {
        vk.vkDestroyPipelineLayout(device->device, device->layout, NULL);
        vk.vkDestroyDescriptorPool(device->device, device->descriptor_pool, NULL);
        vk.vkDestroyDescriptorSetLayout(device->device, device->set_layout, NULL);
        vk.vkDestroyCommandPool(device->device, device->command_pool, NULL);
        vk.vkDestroyDevice(device->device, NULL);
    }
    free(base);
}

static json_t *create_queue(struct vulkan_device *device)
{
    VkQueueFamilyProperties families[MOST_QUEUE_FAMILIES] = {0};
    uint32_t count = MOST_QUEUE_FAMILIES;
    uint32_t family = 0;
    vk.vkGetPhysicalDeviceQueueFamilyProperties(device->physical, &count, families);
    while (family < MOST_QUEUE_FAMILIES && !(families[family].queueFlags & VK_QUEUE_COMPUTE_BIT))
        family++;
    if (family == MOST_QUEUE_FAMILIES)
        return reply_failure(NULL, 0, NULL, "the device has no compute queue");
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = family,
                                           .queueCount = 1,
                                           .pQueuePriorities = &(float){1}};
    const VkDeviceCreateInfo creation = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                         .queueCreateInfoCount = 1,
                                         .pQueueCreateInfos = &queue};
    json_t *failure = CREATE(vkCreateDevice, device->physical, &creation, &device->device);
    if (failure)
        return failure;
    vk.vkGetDeviceQueue(device->device, family, 0, &device->queue);
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = family};
    failure = CREATE(vkCreateCommandPool, device->device, &pool, &device->command_pool);
    const VkCommandBufferAllocateInfo commands = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = device->command_pool,
        .commandBufferCount = 1};
    return failure ? failure
                   : VULKAN_CALL(vkAllocateCommandBuffers, device->device, &commands,
                                 &device->commands);
}

static json_t *create_layout(struct vulkan_device *device)
{
    VkDescriptorSetLayoutBinding bindings[BINDINGS];
    for (uint32_t i = 0; i < BINDINGS; i++)
        bindings[i] =
            (VkDescriptorSetLayoutBinding){.binding = i,
                                           .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                           .descriptorCount = 1,
                                           .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT};
    const VkDescriptorSetLayoutCreateInfo set_layout = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = BINDINGS,
        .pBindings = bindings};
    const VkDescriptorPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = 1,
        .poolSizeCount = 1,
        .pPoolSizes = &(VkDescriptorPoolSize){VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, BINDINGS}};
    const VkPipelineLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &device->set_layout,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges =
            &(VkPushConstantRange){VK_SHADER_STAGE_COMPUTE_BIT, 0, NUMBER_BYTES}};
    json_t *failure =
        CREATE(vkCreateDescriptorSetLayout, device->device, &set_layout, &device->set_layout);
    if (!failure)
        failure = CREATE(vkCreateDescriptorPool, device->device, &pool, &device->descriptor_pool);
    return failure ? failure
                   : CREATE(vkCreatePipelineLayout, device->device, &layout, &device->layout);
}

json_t *vulkan_open(void *handle, struct compute_device **device_ret)
{
    struct vulkan_device *device = must_alloc(1, sizeof *device);
    device->physical = handle;
    device->base = (struct compute_device){
        .programs = {[PROGRAM_TENSOR_OPS] = embedded_matmul_f32_vulkan_spv,
                     [PROGRAM_FRESH] = embedded_fresh_vulkan_spv},
        .only_matmul_f32 = true,
        .build = build,
        .find_kernel = find_kernel,
        .allocate = allocate,
        .write = write_buffer,
        .launch = launch_groups,
        .read = read_buffer,
        .release = release,
        .close = close_device,
    };
    json_t *failure = create_queue(device);
    if (!failure)
        failure = create_layout(device);
    if (failure)
        close_device(&device->base);
    else
        *device_ret = &device->base;
    return failure;
}
