#include "probes/app/elf/target.h"

#include <errno.h>
#include <string.h>

#include "formats/elf.h"
#include "os/files.h"
#include "probes/app/given.h"

/* A package in PREFIX/lib/pythonX.Y/site-packages belongs to PREFIX/bin/pythonX.Y. */
static char *python_of(const char *library)
{
    const char *packages = strstr(library, "-packages/");
    AUTO_FREE char *site = packages ? must_copy_bytes(library, (size_t)(packages - library)) : NULL;
    AUTO_FREE char *versioned = site ? folder_of(site) : NULL;
    if (!versioned || !starts_with(base_name(versioned), "python"))
        return NULL;
    const char *names[] = {base_name(versioned), "python3", "python"};
    for (size_t i = 0; i <= COUNT_OF(names); i++) {
        AUTO_FREE char *path = i < COUNT_OF(names) ? format("%s/../../bin/%s", versioned, names[i])
                                                   : os_find_program(names[0]);
        AUTO_ELF_LINKS struct elf_links links = {0};
        if (path && !elf_read_links(path, &links) && links.is_program)
            return os_real_path(path);
    }
    return NULL;
}

static char *set_files(json_t *target, const char *file)
{
    if (!os_is_regular_file(file))
        return must_copy("it is a pipe, a socket or a device, not a file");
    AUTO_ELF_LINKS struct elf_links links = {0};
    const char *problem = elf_read_links(file, &links);
    if (problem)
        return given_describe_other_file(file, problem);
    AUTO_FREE char *path = links.is_program ? os_real_path(file) : os_tidy_path(file);
    if (!path)
        return must_copy(strerror(errno));
    AUTO_FREE char *python = links.is_program ? NULL : python_of(path);
    set_string(target, "program", links.is_program ? path : python);
    if (same(links.processor, "64-bit ARM"))
        set_flag(target, "arm64", true);
    return given_set_host(target, path, links.is_library && ggml_is_plugin(path), ggml_library_in);
}

json_t *target_find(const char *given, char **problem_ret)
{
    return given_to_target(given, set_files, target_in_folder, problem_ret);
}
