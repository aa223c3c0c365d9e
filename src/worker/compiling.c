#include "worker/compiling.h"

#include "crash/symbols.h"
#include "crash/system_modules.h"

#define MOST_CHAINS_OF_A_WAIT 7

/* Parts of names, in any letter case. "compil" covers the libraries of NVIDIA's compilers. */
static const char *const compiler_modules[] = {"compil", "llvm",    "clang", "libigc", "igc64",
                                               "igdfcl", "gpucomp", "nvvm",  "nvrtc",  "glvkspirv",
                                               "comgr",  "hiprtc",  NULL};
static const char *const compiler_functions[] = {
    "compil",       "llvm::",       "clang::",         "BuildProgram",           "build_program",
    "ProgramBuild", "ModuleCreate", "create_pipeline", "CreateComputePipelines", NULL};
static const char *const waiting_functions[] = {"sleep",  "wait",  "yield",   "poll",
                                                "select", "ioctl", "syscall", NULL};

static bool has_any(const char *name, const char *const *parts)
{
    for (; *parts; parts++)
        if (contains_ignoring_case(name, *parts))
            return true;
    return false;
}

/* A compiler's idle threads have its name on their stacks too. */
static bool is_waiting(const json_t *innermost)
{
    const char *module = base_name(get_string(innermost, "module"));
    const char *function = get_string(innermost, "function");
    if (same_ignoring_case(module, "ntdll.dll") || same_ignoring_case(module, "win32u.dll"))
        return starts_with(function, "Nt") || starts_with(function, "Zw");
    return starts_with(module, "libc.so") && has_any(function, waiting_functions);
}

/* Naming the frames of a large library takes long, so each chain is looked at once. A plain
 * loop takes many ways through the C library, so those do not count. */
static bool is_new_chain(struct compile_watch *watch, const json_t *frames)
{
    AUTO_TEXT struct text callers = {0};
    FOR_EACH (frame, frames)
        if (!frame_is_in_c_library(frame))
            text_addf(&callers, "%s ", get_string(frame, frame_index ? "offset" : "module"));
    size_t known = watch->chains.count;
    strings_add_unique(&watch->chains, text_view(&callers));
    return watch->chains.count > known;
}

void compile_watch_add(struct compile_watch *watch, const json_t *frames)
{
    if (watch->is_compiling || !is_new_chain(watch, frames))
        return;
    json_auto_t *named = symbols_name_frames(frames);
    if (is_waiting(json_array_get(named, 0)))
        return;
    watch->is_compiling = ++watch->busy_chains > MOST_CHAINS_OF_A_WAIT;
    FOR_EACH (frame, named)
        watch->is_compiling |= has_any(base_name(get_string(frame, "module")), compiler_modules) ||
                               has_any(get_string(frame, "function"), compiler_functions);
}

void compile_watch_release(struct compile_watch *watch)
{
    strings_release(&watch->chains);
    *watch = (struct compile_watch){0};
}
