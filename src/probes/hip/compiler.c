/* hiprtc, HIP's compiler. Code objects suit one architecture each, so none is built in. */
#include "base/embedded.h"
#include "base/platform.h"
#include "linker/library.h"
#include "probes/compute/build_log.h"
#include "probes/hip/hip.h"
#include "report/outcome.h"
#include "worker/reply.h"

#define HIPRTC_CALLS(REQUIRED)                                                                     \
    REQUIRED(hiprtcCreateProgram,                                                                  \
             int(void **program, const char *source, const char *name, int header_count,           \
                 const char **headers, const char **header_names))                                 \
    REQUIRED(hiprtcCompileProgram, int(void *program, int option_count, const char **options))     \
    REQUIRED(hiprtcGetProgramLogSize, int(void *program, size_t *size))                            \
    REQUIRED(hiprtcGetProgramLog, int(void *program, char *log))                                   \
    REQUIRED(hiprtcGetCodeSize, int(void *program, size_t *size))                                  \
    REQUIRED(hiprtcGetCode, int(void *program, char *code))                                        \
    REQUIRED(hiprtcDestroyProgram, int(void **program))                                            \
    REQUIRED(hiprtcGetErrorString, const char *(int code))

static struct {
    HIPRTC_CALLS(LOADER_TYPED_POINTER)
} rtc;

static json_t *failure_of(const char *call, int code)
{
    return code ? reply_failure(call, code, rtc.hiprtcGetErrorString(code), NULL) : NULL;
}
#define RTC_CALL(function, ...) failure_of(#function, rtc.function(__VA_ARGS__))

static bool find_calls_in(void *library)
{
#define LOADER_TABLE rtc
    static const struct loader_symbol symbols[] = {HIPRTC_CALLS(LOADER_REQUIRED)};
    return library && loader_find_all(library, symbols, COUNT_OF(symbols));
}

/* Another release's compiler may write code objects that this runtime cannot load. */
static char *library_of_this_release(void)
{
    int version = 0;
    hip.hipRuntimeGetVersion(&version);
    return ON_WINDOWS ? format("hiprtc%02d%02d.dll", version / 10000000, version / 100000 % 100)
                      : format("libhiprtc.so.%d", version / 10000000);
}

/* Up to ROCm 6 the runtime has the compiler's calls too. */
static json_t *load_compiler(void)
{
    if (find_calls_in(hip.library))
        return NULL;
    AUTO_FREE char *name = library_of_this_release();
    const char *runtime = library_path(hip.library);
    AUTO_FREE char *beside = format("%.*s%s", (int)(base_name(runtime) - runtime), runtime, name);
    AUTO_FREE char *error_beside = NULL;
    AUTO_FREE char *error = NULL;
    if (find_calls_in(library_open(beside, false, &error_beside)) ||
        find_calls_in(library_open(name, false, &error)))
        return NULL;
    AUTO_FREE char *incomplete = format("%s lacks some of hiprtc's functions", name);
    return reply_failure(NULL, 0, NULL, error ? error : incomplete);
}

static json_t *compile(void *program, const char *architecture)
{
    AUTO_FREE char *target = format("--gpu-architecture=%s", architecture);
    /* OpenCL's char is signed on every host. Without a target, hiprtc takes the current device. */
    const char *options[] = {"-fsigned-char", target};
    json_t *failure = RTC_CALL(hiprtcCompileProgram, program, *architecture ? 2 : 1, options);
    size_t size = 0;
    rtc.hiprtcGetProgramLogSize(program, &size);
    char *log = build_log_new(&size);
    if (size)
        rtc.hiprtcGetProgramLog(program, log);
    build_log_report(log, failure);
    return failure;
}

json_t *hip_compile(const char *source, const char *architecture, char **code_object_ret)
{
    reply_step(COMPILE_STEP, NULL);
    AUTO_FREE char *whole = format("%s%s", (const char *)embedded_opencl_words_hip.data, source);
    void *program = NULL;
    size_t size = 0;
    json_t *failure = load_compiler();
    if (!failure)
        failure = RTC_CALL(hiprtcCreateProgram, &program, whole, "doctor.hip", 0, NULL, NULL);
    if (failure)
        return failure;
    failure = compile(program, architecture);
    if (!failure)
        failure = RTC_CALL(hiprtcGetCodeSize, program, &size);
    if (!failure) {
        *code_object_ret = must_alloc(size + 1, 1);
        failure = RTC_CALL(hiprtcGetCode, program, *code_object_ret);
    }
    rtc.hiprtcDestroyProgram(&program);
    return failure;
}
