#include "probes/app/pe/target.h"

#include "base/platform.h"
#include "formats/pe.h"
#include "os/environment.h"
#include "probes/app/builds.h"
#include "probes/app/given.h"

bool pe_target_claims(const char *given)
{
    if (os_is_folder(given)) {
        AUTO_FREE char *real = os_real_path(given);
        json_auto_t *builds = real ? pe_builds_in(real) : NULL;
        return json_array_size(builds);
    }
    AUTO_PE struct pe_file pe = {0};
    pe_open(given, &pe);
    return pe.has_signature;
}

/* Such a program is no fault: it runs here, but not in a process like doctor's. */
static bool runs_as_other_kind(const struct pe_file *pe)
{
    const char *processor = environment_get(NULL, "PROCESSOR_IDENTIFIER");
    return ON_WINDOWS &&
           ((pe->machine == PE_MACHINE_X86 && !pe->is_dll) ||
            (pe->machine == PE_MACHINE_ARM64 && processor && starts_with(processor, "ARM")));
}

static char *set_files(json_t *target, const char *file)
{
    if (!os_is_regular_file(file))
        return must_copy("it is a pipe, a socket or a device, not a file");
    AUTO_PE struct pe_file pe = {0};
    const char *problem = pe_open(file, &pe);
    if (problem && pe.has_signature)
        return format("it starts as a Windows program or DLL, but %s", problem);
    if (problem)
        return given_describe_other_file(file, problem);
    if (pe.is_managed && !pe.is_64_bit)
        return must_copy("it is .NET code, which opens DLLs by name; name the folder of those");
    if (runs_as_other_kind(&pe))
        return format("it is built for %s, and doctor.exe checks x86-64 builds; doctor for Linux "
                      "can check its files",
                      pe_machine_name(pe.machine));
    AUTO_FREE char *real = pe.is_dll ? NULL : os_real_path(file);
    AUTO_FREE char *path = real ? must_copy(real) : os_tidy_path(file);
    set_string(target, "format", "pe");
    set_string(target, "program", pe.is_dll ? NULL : path);
    char *flaw = given_set_host(target, path, pe.is_dll && pe_exports(&pe, "ggml_backend_init"),
                                pe_library_in);
    if (!ON_WINDOWS)
        set_flag(target, "other_system", true);
    if (pe.is_dll)
        python_describe(target);
    return flaw;
}

static char *in_folder(const char *folder, char **problem_ret)
{
    json_auto_t *builds = pe_builds_in(folder);
    return builds_choose(builds, folder, problem_ret);
}

json_t *pe_target_find(const char *given, char **problem_ret)
{
    return given_to_target(given, set_files, in_folder, problem_ret);
}
