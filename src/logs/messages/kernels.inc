/* Kernels that are absent, do not compile, or do not finish. */
{   .any = "No kernel named|_INVALID_KERNEL_NAME", .unless = TRACE,
    .title = "The runtime has no code for a kernel that the program launches",
    .detail = "No device image in the process has this name and suits the device. The driver has "
              "compiled nothing yet.",
    CAUSES(SYCL_DEVICE_CODE_NOT_LINKED, ONEAPI_MIXED_INSTALL, GPU_ARCH_NOT_BUILT),
    .first_is_usual = true},
{   .any = "no kernel image is available|invalid device function|TensileLibrary&for GPU arch|"
           "hipErrorNoBinaryForGpu|CUDA_ERROR_NO_BINARY_FOR_GPU|cudaErrorInvalidDeviceFunction|"
           "has no device code compatible with|ERROR_INVALID_NATIVE_BINARY|"
           "rocBLAS error: Cannot read",
    .title = "The program has no code for this GPU",
    CAUSES(GPU_ARCH_NOT_BUILT, SECOND_GPU_INTERFERES), .first_is_usual = true},
{   .any = "amdgpu is not supported",
    .role = ROLE_WARNING, .title = "ollama's ROCm libraries have no code for this GPU",
    CAUSES(GPU_ARCH_NOT_BUILT), .moot = CLUE(GPU_USED)},
{   .any = "Unsupported SPIR-V version|unsupported SPIR-V version",
    .title = "The driver does not take the program's SPIR-V", CAUSES(INTEL_DRIVER_TOO_OLD)},
{   .any = "cannot open file&/clc/&.bc|16-bit storage is not supported for SSBOs",
    .title = "The chosen OpenCL platform cannot compile for this GPU",
    CAUSES(OPENCL_WRONG_PLATFORM)},
{   .any = "Unresolved extern function|implicit declaration of function 'sub_group|"
           "undeclared identifier 'sub_group|ggml_opencl: device does not support|"
           "ggml_opencl: OpenCL 2.0 or above is required|requires cl_khr_fp16",
    .title = "The OpenCL driver lacks something that ggml's kernels use",
    CAUSES(OPENCL_FEATURE_MISSING, OPENCL_WRONG_PLATFORM), .first_is_usual = true},
{   .any = "ggml_opencl: drop unsupported device|Unsupported GPU: |ggml_opencl: unsupported GPU",
    .role = ROLE_WARNING, .title = "ggml's OpenCL backend drops a device",
    .detail = "It takes only Intel's and Qualcomm's GPUs.",
    CAUSES(GGML_BACKEND_WOULD_FAIL, OPENCL_WRONG_PLATFORM), .moot = CLUE(GPU_USED)},
{   .any = "Final linking of kernel|cannot find -lgcc|ld: cannot find crt",
    .title = "The linker that PoCL runs for a kernel fails", CAUSES(OPENCL_JIT_TOOLCHAIN_MISSING)},
{   .any = "ggml_opencl: kernel compile error|BUILD_PROGRAM_FAILURE|ERROR_PROGRAM_BUILD_FAILURE|"
           "ERROR_MODULE_BUILD_FAILURE|The program was built for & devices",
    .role = ROLE_WRAPPER, .title = "The driver cannot compile a kernel",
    .symptom = KERNEL_BUILD_FAILED,
    CAUSES(OPENCL_WRONG_PLATFORM, OPENCL_FEATURE_MISSING, INTEL_DRIVER_TOO_OLD,
           INTEL_COMPANION_LIBRARY_MISMATCH)},
{   .any = "MISALIGNED_SUB_BUFFER_OFFSET",
    .title = "The device refuses a sub-buffer that is not aligned",
    .detail = "ggml's OpenCL backend ignored CL_DEVICE_MEM_BASE_ADDR_ALIGN until May 2025.",
    CAUSES(OPENCL_FEATURE_MISSING)},
{   .any = "CL_INVALID_WORK_GROUP_SIZE|Non-uniform work-groups are not supported",
    .unless = "PI_ERROR|Native API", .title = "The device refuses the size of a work-group",
    .detail = "ggml's OpenCL backend assumed non-uniform work-groups until May 2025, and some of "
              "its kernels still do.",
    CAUSES(OPENCL_FEATURE_MISSING, DEVICE_LIMIT_EXCEEDED), .first_is_usual = true},
{   .any = "INVALID_WORK_GROUP_SIZE|ERROR_INVALID_GROUP_SIZE|number of work-items in&exceed|"
           "ERROR_UNSUPPORTED_SIZE|CL_INVALID_BUFFER_SIZE|exceeds device&limit|"
           "Shared memory size too small|Sub-group size&is not supported|"
           "Provided range&does not fit in int|Provided range is out of integer limits",
    .title = "The work passes a limit of the device", CAUSES(DEVICE_LIMIT_EXCEEDED)},
{   .any = "could not create a primitive",
    .title = "oneDNN cannot make a kernel for this GPU", .symptom = KERNEL_UNAVAILABLE,
    .detail = "GGML_SYCL_DISABLE_DNN=1, or in newer builds GGML_SYCL_ENABLE_DNN=0, avoids oneDNN.",
    CAUSES(INTEL_LEGACY_GPU, OPENCL_ICD_MISSING, ONEAPI_MIXED_INSTALL, INTEL_DRIVER_TOO_OLD,
           LEVEL_ZERO_MISSING)},
{   .any = "Fence expiration time out",
    .title = "The kernel gave up waiting for the GPU", .symptom = DRIVER_HANG,
    .detail = "On the first small piece of work that is a mismatch; under long work, the time "
              "limit.",
    CAUSES(KERNEL_RUNTIME_MISMATCH, GPU_WATCHDOG_TIMEOUT)},
{   .any = "GPU HANG|amdgpu&ring &timeout|Timedout job|Engine reset|GPU reset begin|"
           "for preemption time out|launch timed out and was terminated|CUDA_ERROR_LAUNCH_TIMEOUT|"
           "HW Exception by GPU&GPU Hang",
    .title = "The kernel cancelled work on the GPU",
    CAUSES(GPU_WATCHDOG_TIMEOUT, KERNEL_RUNTIME_MISMATCH), .first_is_usual = true},
{   .any = "DeviceLost|_ERROR_DEVICE_LOST|ggml_vulkan: device lost|DEVICE_REQUIRES_RESET",
    .title = "The GPU was reset under the program",
    CAUSES(GPU_WATCHDOG_TIMEOUT, KERNEL_RUNTIME_MISMATCH, DRIVER_REGRESSION, GPU_LOST_AT_RUNTIME),
    .first_is_usual = true},
{   .any = "uncorrectable ECC error|CUDA_ERROR_ECC_UNCORRECTABLE",
    .title = "The GPU's memory has an error that it cannot correct", CAUSES(DEVICE_MEMORY_FAULTY)},
{   .any = "illegal memory access was encountered|unspecified launch failure|NVRM: Xid|"
           "CUDA_ERROR_ILLEGAL_ADDRESS|CUDA_ERROR_LAUNCH_FAILED|Memory access fault by GPU",
    .title = "A kernel faulted on the GPU", .symptom = KERNEL_LAUNCH_FAILED,
    .detail = "Most often that is a bug in the program's kernel, which no setting of the machine "
              "cures.",
    CAUSES(PROGRAM_CRASH, MULTI_GPU_PEER_COPY, DEVICE_MEMORY_FAULTY)},
