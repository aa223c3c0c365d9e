/* Every kind of finding, with its texts. `doctor explain` and docs/findings.md are made from these.
 */
#pragma once

#include <stdbool.h>

/* In the order of the chain from hardware to results, which is how findings of one severity sort.
 */
enum finding_kind {
    /* Causes. */
    GPU_RESERVED,
    GPU_NOT_PASSED,
    KERNEL_OR_FIRMWARE_TOO_OLD,
    KERNEL_DRIVER_MISSING,
    ADAPTER_PROBLEM,
    SMALL_BAR,
    GPU_LOST_AT_RUNTIME,
    DEVICE_NODE_MISSING,
    DEVICE_NODE_PERMISSION,
    CPU_ISA_MISSING,
    DEVICE_MASK_VARIABLE,
    HARMFUL_VARIABLE,
    OPENCL_WRONG_LOADER,
    OPENCL_ICD_HIDDEN,
    LEVEL_ZERO_LOADER_MISMATCH,
    CUDA_DRIVER_MISMATCH,
    LIBSTDCXX_TOO_OLD,
    LINUX_LIBRARY_MISSING,
    MSVC_RUNTIME_OUTDATED,
    WINDOWS_DLL_MISSING,
    WINDOWS_DLL_SEARCH_PATH,
    INTEL_LEGACY_GPU,
    INTEL_DRIVER_TOO_OLD,
    INTEL_COMPANION_LIBRARY_MISMATCH,
    KERNEL_RUNTIME_MISMATCH,
    DRIVER_REGRESSION,
    LEVEL_ZERO_MISSING,
    CUDA_DRIVER_MISSING,
    VULKAN_DRIVER_MISSING,
    OPENCL_ICD_MISSING,
    VULKAN_IMPLICIT_LAYER,
    OPENCL_JIT_TOOLCHAIN_MISSING,
    CACHE_NOT_WRITABLE,
    OPENCL_WRONG_PLATFORM,
    D3D12_COMPAT_PACK,
    ONEAPI_SONAME_MISMATCH,
    ONEAPI_MIXED_INSTALL,
    ONEAPI_RUNTIME_NOT_FOUND,
    WRONG_ARCHITECTURE,
    LIBRARY_DAMAGED,
    GLIBC_TOO_OLD,
    DLL_SHADOWING,
    GGML_LIBRARIES_MIXED,
    LIBRARY_SYMBOL_MISSING,
    SYCL_DEVICE_CODE_NOT_LINKED,
    GPU_ARCH_NOT_BUILT,
    SYCL_COMPILER_MISSING,
    SYCL_DEBUG_ASSERTIONS,
    BUILD_CONFIG_IGNORED,
    DEBUG_SYMBOLS_MISSING,
    PROGRAM_NOT_WATCHED,
    SYCL_PERSISTENT_CACHE,
    SECOND_GPU_INTERFERES,
    GPU_WATCHDOG_TIMEOUT,
    MULTI_GPU_PEER_COPY,
    DEVICE_MEMORY_FAULTY,
    DEVICE_LIMIT_EXCEEDED,
    FILE_NOT_FOUND,
    MODEL_DAMAGED,
    MODEL_TYPE_UNKNOWN,
    MODEL_DOES_NOT_FIT,
    FREE_MEMORY_NOT_MEASURED,
    MEMORY_NOT_TESTED,
    PCIE_LINK_NARROW,
    UPLOAD_SLOW,
    GPU_SLOWER_THAN_SIBLINGS,
    /* Symptoms, which stand alone when no cause is found. */
    LOADER_UNUSABLE,
    FIRST_SYMPTOM = LOADER_UNUSABLE,
    DRIVER_NOT_LOADABLE,
    DRIVER_CRASH,
    DRIVER_HANG,
    OPENCL_ICD_CONFLICT,
    DRIVER_CONFLICT,
    ENUMERATION_FAILED,
    FREE_MEMORY_QUERY_FAILED,
    DRIVER_NOISY,
    DRIVER_LEFT_PROCESS,
    DEVICE_BUSY,
    CONTEXT_FAILED,
    UPLOAD_FAILED,
    KERNEL_BUILD_FAILED,
    KERNEL_UNAVAILABLE,
    KERNEL_LAUNCH_FAILED,
    READ_BACK_FAILED,
    WRONG_RESULTS,
    RARE_SHAPE_FAILS,
    OPENCL_FEATURE_BROKEN,
    OPENCL_FEATURE_MISSING,
    GPU_UNUSABLE,
    GPU_NOT_LISTED,
    GPU_NOT_TESTED,
    GGML_BACKEND_WOULD_FAIL,
    BACKEND_INIT_FAILED,
    BACKEND_SKIPPED,
    APP_MISSES_GPU,
    APP_RUNS_ON_CPU,
    APP_NOT_STARTED,
    APP_NOT_TESTED,
    SYCL_TOOLCHAIN_FAILED,
    PROGRAM_CRASH,
    PROGRAM_KILLED,
    UNRECOGNISED_FAILURE,
    NO_DEVICE,
    REQUIREMENT_UNMET,
    CHECK_INCOMPLETE,
    FINDING_KIND_COUNT,
};

struct catalogue_entry {
    const char *id;
    const char *link;    /* the line of the summary that it belongs to */
    const char *title;   /* each {...} stands for the next argument */
    const char *meaning; /* what it is, and how doctor tells */
    const char *remedy;  /* the advice when a rule has nothing more exact */
};

const struct catalogue_entry *catalogue_entry(enum finding_kind kind);

bool catalogue_find(const char *id, enum finding_kind *kind_ret);

/* All ids, separated by spaces. The caller frees it. */
char *catalogue_ids(void);
