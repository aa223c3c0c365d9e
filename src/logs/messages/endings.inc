/* How programs end, from the telling to the vague. */
{   .any = "SIGILL|Illegal instruction|signal: illegal instruction|STATUS_ILLEGAL_INSTRUCTION|"
           "trap invalid opcode|illegal hardware instruction", .unless = TALK,
    .title = "The program dies of an illegal instruction", CAUSES(CPU_ISA_MISSING)},
{   .any = "SIGBUS|Bus error|signal: bus error|STATUS_IN_PAGE_ERROR", .unless = TALK,
    .title = "The program dies of a bus error", .symptom = PROGRAM_CRASH,
    CAUSES(SMALL_BAR, MODEL_DAMAGED)},
{   .any = "SYCL error|Exception caught at file",
    .role = ROLE_WRAPPER, .title = "A call of ggml's SYCL backend threw an exception",
    .detail = "CHECK_TRY_ERROR wraps every SYCL call. The exception's own text comes before it, "
              "and is none that doctor knows.",
    .symptom = PROGRAM_CRASH, .follows_reason = true,
    CAUSES(ONEAPI_MIXED_INSTALL, SYCL_PERSISTENT_CACHE, MODEL_DOES_NOT_FIT, INTEL_DRIVER_TOO_OLD,
           KERNEL_RUNTIME_MISMATCH)},
{   .any = "STATUS_ACCESS_VIOLATION|access violation reading|access violation writing|"
           "Access violation reading|EXCEPTION_ACCESS_VIOLATION",
    .role = ROLE_WRAPPER, .title = "The program dies of an access violation",
    .symptom = PROGRAM_CRASH,
    CAUSES(MSVC_RUNTIME_OUTDATED, PROGRAM_CRASH, DLL_SHADOWING, VULKAN_IMPLICIT_LAYER,
           SYCL_PERSISTENT_CACHE, DRIVER_REGRESSION, D3D12_COMPAT_PACK)},
{   .any = "SIGSEGV|Segmentation fault|segmentation fault|: segfault at ", .unless = TALK,
    .role = ROLE_WRAPPER, .title = "The program dies of a segmentation fault",
    .symptom = PROGRAM_CRASH,
    CAUSES(PROGRAM_CRASH, SYCL_PERSISTENT_CACHE, DRIVER_REGRESSION, VULKAN_IMPLICIT_LAYER,
           OPENCL_FEATURE_MISSING, DLL_SHADOWING)},
{   .any = "CUDA error|ROCm error|ggml_opencl: & error -|ggml_vulkan: & error |Native API failed|"
           "backend failed with error|UR_RESULT_ERROR_|ZE_RESULT_ERROR_|VK_ERROR_|CUDA_ERROR_|"
           " CL_INVALID_| CL_DEVICE_NOT_|cuInit err:",
    .unless = TRACE "|INFO|WARNING", .role = ROLE_WRAPPER,
    .title = "A call to the GPU's runtime failed, for a reason that doctor does not know",
    CAUSES(PROGRAM_CRASH)},
{   .any = "GGML_ASSERT(&failed|GGML_ASSERT: |Assertion '&failed|: fatal error &ggml|"
           "op not supported|ggml_vulkan: Error: Missing op",
    .role = ROLE_WRAPPER, .title = "An assertion fails, and it is none that doctor knows",
    .detail = "Most are bugs in the program, or features that it lacks.", CAUSES(PROGRAM_CRASH)},
{   .any = "terminate called after throwing|terminate called without| what(): |"
           "terminating due to uncaught exception|MSVC_CPP_EXCEPTION",
    .role = ROLE_WRAPPER, .title = "The program dies of an exception that doctor does not know",
    CAUSES(PROGRAM_CRASH)},
{   .any = "RPC server for GPU& is not running|Inference server exited with code 0",
    .role = ROLE_ENDING, .title = "The process that runs the model ended without a word",
    CAUSES(MSVC_RUNTIME_OUTDATED, WINDOWS_DLL_MISSING, CPU_ISA_MISSING), .first_is_usual = true},
{   .any = "STATUS_STACK_BUFFER_OVERRUN",
    .role = ROLE_ENDING, .title = "The program aborts on Windows", .symptom = PROGRAM_CRASH,
    .detail = "The lines before it, in the server's log if it is ollama, say why.",
    CAUSES(PROGRAM_CRASH, MODEL_DOES_NOT_FIT, INTEL_DRIVER_TOO_OLD, MODEL_TYPE_UNKNOWN,
           LEVEL_ZERO_MISSING, DLL_SHADOWING)},
{   .any = "SIGKILL|signal: killed| Killed ", .unless = TRACE "|" TALK "| by the| in ",
    .role = ROLE_ENDING, .title = "The program was killed", .symptom = PROGRAM_CRASH,
    .detail = "The kernel does that when memory runs out. So do schedulers, and people.",
    CAUSES(MODEL_DOES_NOT_FIT, PROGRAM_CRASH)},
{   .any = "SIGABRT|Aborted (core dumped)|signal: aborted| Aborted |IOT instruction|SIGFPE|SIGTRAP|"
           "Floating point exception|core dumped|STATUS_HEAP_CORRUPTION|STATUS_STACK_OVERFLOW|"
           "STATUS_FATAL_APP_EXIT|STATUS_BREAKPOINT|STATUS_INTEGER_DIVIDE|STATUS_ACCESS_DENIED|"
           "STATUS_PRIVILEGED_|STATUS_INVALID_CRUNTIME|double free or corruption",
    .unless = TALK, .role = ROLE_ENDING,
    .title = "The program crashes, and the log does not say why", CAUSES(PROGRAM_CRASH)},
{   .any = "llama runner&" PLAIN_FAILURE, .unless = TRACE,
    .role = ROLE_ENDING, .title = "ollama's runner ended", .symptom = PROGRAM_CRASH,
    .detail = "Status 2 is any crash of a Go program. The lines before it in the server's log "
              "say why.",
    CAUSES(PROGRAM_CRASH, MODEL_DOES_NOT_FIT, INTEL_DRIVER_TOO_OLD, KERNEL_OR_FIRMWARE_TOO_OLD,
           MODEL_TYPE_UNKNOWN)},
{   .any = "new_sd_ctx_t failed|generate failed",
    .role = ROLE_ENDING,
    .title = "stable-diffusion.cpp gives up, for a reason that doctor does not know",
    CAUSES(UNRECOGNISED_FAILURE)},
{   .any = PLAIN_FAILURE "| error: | Error: | ERROR: | ERROR at |[ERROR|level=ERROR|"
           "Traceback (most recent call last)| panic: |fatal error|FATAL|Fatal |Exception: |"
           "RuntimeError: |OSError: |ImportError: |ValueError: |error loading model|: failed to |"
           " Failed to |FAILED|CMake Error|Unhandled exception|undefined reference to|"
           "command not found| failed with |]: FAIL|): FAIL|: prompt is too long (",
    .unless = TRACE "|level=INFO|level=WARN|[INFO|[WARN|INFO |WARNING|warning|Warning| W | I | D |"
              "error: 0|rror: none|FAILED: 0|0 FAILED| you |"
              /* The kernel's log of a healthy machine has these. */
              "ACPI |Bluetooth: |iwlwifi|regulatory.db| usb |thermal_zone|tpm_",
    .role = ROLE_UNKNOWN, .title = "The log shows a failure that doctor does not know",
    CAUSES(UNRECOGNISED_FAILURE)},
