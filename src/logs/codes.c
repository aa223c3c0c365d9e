#include "logs/codes.h"

#include <ctype.h>
#include <string.h>

#include "base/windows_status.h"
#include "probes/code_names.h"
#include "probes/compute/loader.h"

#define SIGNAL_BASE 128
#define OPENCL_CALL "ggml_opencl|OpenCL|clGet|clCreate|clEnqueue|clBuild|clFinish|clSet|clWait"
#define BEFORE_NUMBER " error | error: |Error: |err=|err = | returned | failed: | with | code | ("

const struct code_cue code_cues[] = {
    {CODE_WINDOWS_STATUS,
     .after = "0xC0000|0xc0000|0xC06D|0xc06d|0xE06D|0xe06d| 322122|=322122|(322122|-107374",
     .is_in_number = true},
    {CODE_EXIT,
     .after = "exit status|Exit status|exit code|Exit code|Exit Code|ExitCode|exitCode|exit_code|"
              "EXITCODE|exited with code|exited with status|Exited (|code=exited, status|"
              "return code|returncode|Exception code"},
    {CODE_SIGNAL, .after = "by signal|with signal|on signal|received signal|Signal: |"
                           "code=dumped, status|code=killed, status"},
    {CODE_WINDOWS_ERROR, .after = "WinError|Win32 error|GetLastError"},
    {CODE_WINDOWS_ERROR, .after = " error|Error| code", .with = "LoadLibrary|.dll"},
    {CODE_WINDOWS_ERROR, .after = "0x8007", .is_in_number = true},
    {CODE_SYCL, .after = "API returns|failed with error", .with = "Native API|backend failed"},
    {CODE_LEVEL_ZERO, .after = "0x7000|0x7001|0x7002|0x7800|0x7ff| 201326| 187904| 7800| 7000",
     .with = " ze|(ze|:ze|Level Zero|Level-Zero|level_zero|L0 ", .is_in_number = true},
    {CODE_LEVEL_ZERO, .after = " 0x780000", .is_in_number = true},
    {CODE_OPENCL, .after = BEFORE_NUMBER, .with = OPENCL_CALL},
    {CODE_VULKAN, .after = BEFORE_NUMBER "|VkResult",
     .with = "vkCreate|vkAllocate|vkQueue|vkEnumerate|vkWait|VkResult"},
    {CODE_CUDA, .after = "CUDA error|cuda error|cudaError|CUresult"},
    {CODE_CUDA, .after = " err| error|Error| failure| failed| returned| code",
     .with = "cuInit|cuCtx|cuDevice|cuModule|cudaGet|cudaSet|cudaMalloc|cuda driver|cudart init"},
};

const size_t code_cue_count = COUNT_OF(code_cues);

/* Linux's numbers, wherever the log is read. */
static const struct code signals[] = {
    [1] = {1, "SIGHUP", "the terminal was closed"},
    [2] = {2, "SIGINT", "the program was stopped with Ctrl+C"},
    [4] = {4, "SIGILL", "the CPU lacks an instruction that was used"},
    [5] = {5, "SIGTRAP", "the program reached a breakpoint or a failed check"},
    [6] = {6, "SIGABRT", "the program gave up, after a failed assertion or an uncaught exception"},
    [7] = {7, "SIGBUS", "mapped memory, of a device or of a file, could not be reached"},
    [8] = {8, "SIGFPE", "an integer was divided by zero"},
    [9] = {9, "SIGKILL", "the program was killed, as the kernel does when memory runs out"},
    [11] = {11, "SIGSEGV", "the program used memory that is not its own"},
    [13] = {13, "SIGPIPE", "the reader of its output went away"},
    [15] = {15, "SIGTERM", "the program was asked to stop"},
};

/* The probes ask these two runtimes for their names, and a log's reader has neither at hand. */
static const struct code_name cuda_names[] = {
    {1, "CUDA_ERROR_INVALID_VALUE"},
    {2, "CUDA_ERROR_OUT_OF_MEMORY"},
    {3, "CUDA_ERROR_NOT_INITIALIZED"},
    {34, "CUDA_ERROR_STUB_LIBRARY"},
    {35, "cudaErrorInsufficientDriver"},
    {46, "CUDA_ERROR_DEVICE_UNAVAILABLE"},
    {98, "cudaErrorInvalidDeviceFunction"},
    {100, "CUDA_ERROR_NO_DEVICE"},
    {101, "CUDA_ERROR_INVALID_DEVICE"},
    {209, "CUDA_ERROR_NO_BINARY_FOR_GPU"},
    {214, "CUDA_ERROR_ECC_UNCORRECTABLE"},
    {222, "CUDA_ERROR_UNSUPPORTED_PTX_VERSION"},
    {304, "CUDA_ERROR_OPERATING_SYSTEM"},
    {500, "CUDA_ERROR_NOT_FOUND"},
    {700, "CUDA_ERROR_ILLEGAL_ADDRESS"},
    {701, "CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES"},
    {702, "CUDA_ERROR_LAUNCH_TIMEOUT"},
    {719, "CUDA_ERROR_LAUNCH_FAILED"},
    {800, "CUDA_ERROR_NOT_PERMITTED"},
    {801, "CUDA_ERROR_NOT_SUPPORTED"},
    {802, "CUDA_ERROR_SYSTEM_NOT_READY"},
    {803, "CUDA_ERROR_SYSTEM_DRIVER_MISMATCH"},
    {804, "CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE"},
    {999, "CUDA_ERROR_UNKNOWN"},
};

static const struct code_name unified_runtime_names[] = {
    {7, "UR_RESULT_ERROR_INVALID_BINARY"},
    {14, "UR_RESULT_ERROR_MISALIGNED_SUB_BUFFER_OFFSET"},
    {15, "UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE"},
    {16, "UR_RESULT_ERROR_COMPILER_NOT_AVAILABLE"},
    {18, "UR_RESULT_ERROR_DEVICE_NOT_FOUND"},
    {20, "UR_RESULT_ERROR_DEVICE_LOST"},
    {21, "UR_RESULT_ERROR_DEVICE_REQUIRES_RESET"},
    {29, "UR_RESULT_ERROR_INVALID_KERNEL_NAME"},
    {35, "UR_RESULT_ERROR_MEM_OBJECT_ALLOCATION_FAILURE"},
    {37, "UR_RESULT_ERROR_UNINITIALIZED"},
    {38, "UR_RESULT_ERROR_OUT_OF_HOST_MEMORY"},
    {39, "UR_RESULT_ERROR_OUT_OF_DEVICE_MEMORY"},
    {40, "UR_RESULT_ERROR_OUT_OF_RESOURCES"},
    {41, "UR_RESULT_ERROR_PROGRAM_BUILD_FAILURE"},
    {42, "UR_RESULT_ERROR_PROGRAM_LINK_FAILURE"},
    {43, "UR_RESULT_ERROR_UNSUPPORTED_VERSION"},
    {44, "UR_RESULT_ERROR_UNSUPPORTED_FEATURE"},
    {50, "UR_RESULT_ERROR_UNSUPPORTED_SIZE"},
    {56, "UR_RESULT_ERROR_INVALID_NATIVE_BINARY"},
    {0x7FFFFFFE, "UR_RESULT_ERROR_UNKNOWN"},
};

/* The APIs share these words, so each stands for several codes. */
static const struct {
    const char *word, *meaning;
} meanings[] = {
    {"PLATFORM_NOT_FOUND", "the loader found no driver that has a device"},
    {"DEVICE_NOT_FOUND", "the driver has no device of the kind that was asked for"},
    {"NO_DEVICE", "the driver sees no GPU"},
    {"DEVICE_LOST", "the GPU hung or was reset"},
    {"REQUIRES_RESET", "the GPU hung, and has to be reset"},
    {"OUT_OF_DEVICE_MEMORY", "the device's memory ran out, or the driver could not map it"},
    {"OUT_OF_HOST_MEMORY", "the driver ran out of memory, on the host or on an integrated GPU"},
    {"OUT_OF_MEMORY", "the device's memory ran out"},
    {"ALLOCATION_FAILURE", "a buffer could not be given memory"},
    {"OUT_OF_RESOURCES", "memory or registers ran out, or an earlier kernel faulted"},
    {"UNINITIALIZED", "no driver started: none is installed, or it finds no GPU that it may use"},
    {"INSUFFICIENT_PERMISSIONS", "the device node could not be opened"},
    {"DEPENDENCY_UNAVAILABLE", "the driver could not load its compiler"},
    {"BUILD_", "the driver could not compile a kernel; its build log says why"},
    {"LINK_FAILURE", "the driver could not link a kernel"},
    {"WORK_GROUP_SIZE", "the work-group is too large, or does not divide the global size"},
    {"MISALIGNED_SUB_BUFFER", "a sub-buffer does not start on the device's alignment"},
    {"INVALID_KERNEL_NAME", "the program has no kernel of that name"},
    {"UNSUPPORTED_SIZE", "the size is zero, or above the limit for one allocation"},
    {"INVALID_BUFFER_SIZE", "the size is zero, or above the limit for one allocation"},
    {"UNSUPPORTED_FEATURE", "the driver lacks the function, often because it is old"},
    {"NATIVE_BINARY", "the code was built for another GPU"},
    {"NO_BINARY_FOR_GPU", "the code was built for another GPU"},
    {"UNSUPPORTED_PTX", "the code is from a CUDA that is newer than the driver"},
    {"DRIVER_MISMATCH", "libcuda and the kernel module are of different releases"},
    {"COMPAT_NOT_SUPPORTED", "a forward-compatibility libcuda is in use on a GPU that allows none"},
    {"INCOMPATIBLE_DRIVER", "the loader found no usable driver"},
    {"SURVIVABILITY", "the card's firmware is in recovery mode"},
    {"ILLEGAL_ADDRESS", "a kernel used memory that is not its own"},
};

/* Returns 0 unless a whole number of at most 32 bits stands there. */
static long long read_number(const char *at, unsigned base)
{
    bool is_negative = *at == '-';
    at += is_negative;
    if (at[0] == '0' && at[1] == 'x') {
        base = 16;
        at += 2;
    }
    long long value = 0;
    for (; value <= UINT32_MAX; at++) {
        unsigned letter = ((unsigned char)*at | 0x20U) - 'a';
        unsigned digit = letter < 26 ? letter + 10 : (unsigned)(*at - '0');
        if (letter >= 26 && digit > 9)
            return *at == '.' && isdigit((unsigned char)at[1]) ? 0 : is_negative ? -value : value;
        if (digit >= base)
            break;
        value = value * base + digit;
    }
    return 0;
}

static struct code of_windows(long long value, const struct windows_code *known)
{
    return known ? (struct code){value, known->name, known->meaning} : (struct code){0};
}

static struct code of_signal(long long value, long long number)
{
    struct code code = {0};
    if (number > 0 && number < (long long)COUNT_OF(signals))
        code = signals[number];
    code.value = value;
    return code;
}

static struct code of_exit(long long value)
{
    /* Python gives a signal as a negative status, and shells add 128. */
    struct code code = of_signal(value, value < -1 ? -value : value - SIGNAL_BASE);
    if (!code.name && (value < -1 || value > UINT8_MAX))
        code = of_windows(value, windows_status((uint32_t)value));
    const char *meaning = value == 126   ? "the shell could not start the program"
                          : value == 127 ? "the program, or a library that it needs, was not found"
                                         : NULL;
    return code.name ? code : (struct code){value, PLAIN_FAILURE, meaning};
}

static const char *api_name(enum code_family family, long long value)
{
    /* Before the Unified Runtime, SYCL's plugins (PI) used OpenCL's numbers. */
    if (family == CODE_OPENCL || (family == CODE_SYCL && value < 0))
        return opencl_code_name(value);
    if (family == CODE_SYCL)
        return code_name_in(unified_runtime_names, COUNT_OF(unified_runtime_names), value);
    if (family == CODE_CUDA)
        return code_name_in(cuda_names, COUNT_OF(cuda_names), value);
#if DOCTOR_LEVEL_ZERO
    if (family == CODE_LEVEL_ZERO)
        return level_zero_code_name(value);
#endif
    return family == CODE_VULKAN ? vulkan_code_name(value) : NULL;
}

struct code code_after(const struct code_cue *cue, const char *line, size_t end)
{
    const char *at = line + end;
    while (cue->is_in_number && at > line && (isalnum((unsigned char)at[-1]) || at[-1] == '-'))
        at--;
    while (*at == ' ' || *at == ':' || *at == '=' || *at == '(' || *at == '"' || *at == '\t')
        at++;
    long long value = read_number(at, cue->family == CODE_LEVEL_ZERO && *at == '7' ? 16 : 10);
    if (!value)
        return (struct code){0};
    switch (cue->family) {
    case CODE_EXIT:
        return of_exit(value);
    case CODE_SIGNAL:
        return of_signal(value, value);
    case CODE_WINDOWS_STATUS:
        return of_windows(value, windows_status((uint32_t)value));
    case CODE_WINDOWS_ERROR:
        return of_windows(value, windows_error((uint32_t)value));
    default:
        return (struct code){value, api_name(cue->family, value), NULL};
    }
}

/* The first word of the line that looks like an API's name for an error, or null. */
static char *name_in(const char *line)
{
    AUTO_STRINGS struct strings words = strings_split(line, " \t()[]:,.'\"=");
    FOR_EACH_STRING (word, words)
        if (contains(word, "_ERROR_") || starts_with(word, "CL_"))
            return must_copy(word);
    return NULL;
}

char *code_describe(struct code code, const char *line)
{
    AUTO_FREE char *printed = name_in(line);
    /* SYCL's numbers have moved between releases, so the log's own name counts for more. */
    const char *name = printed && !code.meaning ? printed : code.name;
    const char *meaning = code.meaning;
    for (size_t i = 0; name && !meaning && i < COUNT_OF(meanings); i++)
        if (contains(name, meanings[i].word))
            meaning = meanings[i].meaning;
    if (name == printed)
        return meaning ? format("%s: %s.", name, meaning) : NULL;
    if (!name)
        return NULL;
    if (same(name, PLAIN_FAILURE))
        return meaning ? format("Status %lld: %s.", code.value, meaning) : NULL;
    struct text text = {0};
    AUTO_FREE char *decimal = format("%lld", code.value);
    if (llabs(code.value) <= UINT16_MAX)
        text_add(&text, decimal);
    else if (contains(line, decimal))
        text_addf(&text, "%s (0x%08X)", decimal, (unsigned)code.value);
    else
        text_addf(&text, "0x%08X", (unsigned)code.value);
    text_addf(&text, " is %s%s%s.", name, meaning ? ": " : "", meaning ? meaning : "");
    return text_take(&text);
}
