/* Models, and the memory for them. */
{   .any = "not within the file bounds|invalid magic characters|invalid model data (bad magic)|"
           "gguf_init&failed to read|unexpectedly reached end of file|wrong number of tensors|"
           "error loading model: missing tensor|invalid file magic|read tensor data failed",
    .title = "The model's file is not whole, or not what the program expects",
    CAUSES(MODEL_DAMAGED, MODEL_TYPE_UNKNOWN), .first_is_usual = true},
{   .any = "has invalid ggml type|unknown model architecture|unknown pre-tokenizer type",
    .title = "The model is newer than the program", CAUSES(MODEL_TYPE_UNKNOWN)},
{   .any = "ggml_aligned_malloc: insufficient memory|failed to allocate CPU buffer|"
           "unable to allocate CPU|cpu_buffer_type_alloc_buffer: failed|std::bad_alloc|"
           "Out of memory: Killed process|oom-kill:|Reason: OOMKilled|requires more system memory|"
           "_COMMITMENT_LIMIT|STATUS_NO_MEMORY|'oom-kill'|oom-kill event|oom_kill event|"
           "srun: &: Out Of Memory",
    .title = "The machine's memory ran out", CAUSES(MODEL_DOES_NOT_FIT)},
{   .any = "could not create a memory object",
    .title = "oneDNN cannot make a buffer on the GPU", .is_out_of_memory = true,
    CAUSES(MODEL_DOES_NOT_FIT, DEVICE_LIMIT_EXCEEDED, ONEAPI_MIXED_INSTALL, OPENCL_ICD_MISSING),
    .first_is_usual = true},
{   .any = "cudaMalloc failed: out of memory|CUDA error: out of memory|ROCm error: out of memory|"
           "CUDA_ERROR_OUT_OF_MEMORY|hipErrorOutOfMemory|CUDA out of memory|"
           "CUBLAS_STATUS_ALLOC_FAILED|to allocate CUDA& buffer|to allocate ROCm& buffer",
    .title = "The GPU's memory ran out", .is_out_of_memory = true,
    CAUSES(MODEL_DOES_NOT_FIT, DEVICE_BUSY), .first_is_usual = true},
{   .any = "can't allocate & Bytes of memory on device|can't malloc & Bytes memory on device|"
           "to allocate SYCL& buffer|to allocate Vulkan& buffer|to allocate OpenCL buffer|"
           "OUT_OF_DEVICE_MEMORY|OutOfDeviceMemory|_ERROR_OUT_OF_HOST_MEMORY|CL_OUT_OF_HOST_MEMORY|"
           "MEM_OBJECT_ALLOCATION_FAILURE|ERROR_OUT_OF_RESOURCES|CL_OUT_OF_RESOURCES|"
           "ggml_vulkan: Device memory allocation of size",
    .title = "The GPU refused an allocation", .is_out_of_memory = true,
    CAUSES(MODEL_DOES_NOT_FIT, DEVICE_LIMIT_EXCEEDED, KERNEL_RUNTIME_MISMATCH, DEVICE_BUSY)},
{   .any = "failed to allocate buffer|failed to allocate compute|"
           "failed to allocate the compute buffer|"
           "failed to allocate graph|alloc params backend buffer failed|unable to allocate backend",
    .unless = TRACE, .role = ROLE_WRAPPER, .title = "A buffer could not be allocated",
    CAUSES(MODEL_DOES_NOT_FIT, DEVICE_LIMIT_EXCEEDED), .first_is_usual = true},
{   .any = "ext_intel_free_memory is not supported|ZES_ENABLE_SYSMAN=1 to support",
    .role = ROLE_NOTE,
    .title = "SYCL cannot measure free memory, so ggml reports all of it as free",
    .detail = "Setting ZES_ENABLE_SYSMAN seldom helps: SYCL sets it itself, and has no figure "
              "for an OpenCL device or for most integrated GPUs.",
    CAUSES(FREE_MEMORY_NOT_MEASURED)},
