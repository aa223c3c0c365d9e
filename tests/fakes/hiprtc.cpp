// Stands in for hiprtc. It compiles the source that it is given for the host, and its code objects
// are the paths of shared libraries, which hip_runtime.cpp runs. The settings `replace` and `with`
// make it miscompile, and its stage is compile.
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>

#include "faults.hpp"

#define EXPORTED extern "C" __attribute__((visibility("default")))

namespace
{

constexpr int compilation_error = 6;

// What the real compiler's built-in header has, as far as doctor's kernels use it.
constexpr char header[] = R"(
struct Index { unsigned x, y; };
extern "C" { Index threadIdx, blockIdx, blockDim; void (*__syncthreads)(); }
extern "C" float cosf(float), expf(float), fmaxf(float, float), ldexpf(float, int),
    powf(float, float), sinf(float), sqrtf(float), tanhf(float);
static float rsqrtf(float x) { return 1 / sqrtf(x); }
static float __uint_as_float(unsigned bits) { return __builtin_bit_cast(float, bits); }
#define __global__
#define __device__
#define __shared__ static
#ifdef __aarch64__
#define _Float16 __fp16
#endif
)";

struct Program {
    std::string source, log, code;
};

std::string contents_of(const char *path)
{
    std::ostringstream contents;
    contents << std::ifstream(path).rdbuf();
    return contents.str();
}

} // namespace

EXPORTED int hiprtcCreateProgram(Program **program, const char *source)
{
    *program = new Program{source, "", ""};
    const std::string right = setting("replace");
    const size_t place = right.empty() ? std::string::npos : (*program)->source.find(right);
    if (place != std::string::npos)
        (*program)->source.replace(place, right.size(), setting("with"));
    return 0;
}

// The files go into the worker's scratch folder.
EXPORTED int hiprtcCompileProgram(Program *program)
{
    reach("compile");
    char folder[] = "hiprtc-XXXXXX";
    const std::string stem = std::string(mkdtemp(folder)) + "/kernels";
    std::ofstream(stem + ".cpp") << header << program->source;
    const std::string command = "c++ -w -shared -fPIC -fsigned-char " + stem + ".cpp -o " + stem +
                                ".so 2> " + stem + ".log";
    const int status = std::system(command.c_str());
    program->log = contents_of((stem + ".log").c_str());
    program->code = "./" + stem + ".so";
    return status ? compilation_error : 0;
}

EXPORTED int hiprtcGetProgramLogSize(const Program *program, size_t *size)
{
    return *size = program->log.size(), 0;
}
EXPORTED int hiprtcGetProgramLog(const Program *program, char *log)
{
    return program->log.copy(log, std::string::npos), 0;
}
EXPORTED int hiprtcGetCodeSize(const Program *program, size_t *size)
{
    return *size = program->code.size() + 1, 0;
}
EXPORTED int hiprtcGetCode(const Program *program, char *code)
{
    return std::memcpy(code, program->code.c_str(), program->code.size() + 1), 0;
}
EXPORTED int hiprtcDestroyProgram(Program **program)
{
    return delete *program, 0;
}
EXPORTED const char *hiprtcGetErrorString(int)
{
    return "HIPRTC_ERROR_COMPILATION";
}
