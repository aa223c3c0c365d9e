/* The files that the build embeds: those of kernels/, what it compiles from them, and on Linux the
 * library of src/preload. Each is followed by a NUL that its size leaves out, and is aligned for
 * 32-bit words. */
#pragma once

#include "base/memory.h"

extern const struct bytes embedded_tensor_ops_cl, embedded_all_ops_cl, embedded_fresh_cl,
    embedded_features_cl;
extern const struct bytes embedded_tensor_ops_spv, embedded_all_ops_spv, embedded_fresh_spv;
extern const struct bytes embedded_matmul_f32_ptx, embedded_fresh_ptx;
extern const struct bytes embedded_matmul_f32_vulkan_spv, embedded_fresh_vulkan_spv;
extern const struct bytes embedded_memory_cl, embedded_memory_spv, embedded_memory_ptx;
extern const struct bytes embedded_opencl_words_hip;
extern const struct bytes embedded_speed_cl, embedded_speed_spv;
extern const struct bytes embedded_toolchain_sycl, embedded_has_sycl_sycl;
extern const struct bytes embedded_preload_so;
