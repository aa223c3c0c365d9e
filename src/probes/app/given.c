#include "probes/app/given.h"

#include <errno.h>
#include <string.h>

#include "base/platform.h"
#include "os/files.h"
#include "probes/app/ollama.h"

#define LONGEST_SCRIPT 65536

/* The program that a script's `exec` line names in full, or null. */
static char *program_of_wrapper(const char *script)
{
    const char *line = strstr(script, "exec ");
    AUTO_FREE char *command = line ? must_copy_bytes(line, strcspn(line, "\n")) : NULL;
    AUTO_STRINGS struct strings words = strings_split(command, " \t\"'");
    FOR_EACH_STRING (word, words)
        if (word[0] == '/' && !same(base_name(word), "env") && os_is_executable(word))
            return must_copy(word);
    return NULL;
}

static char *describe_script(const char *script)
{
    AUTO_FREE char *interpreter = trim(must_copy_bytes(script + 2, strcspn(script + 2, "\n")));
    AUTO_FREE char *program = program_of_wrapper(script);
    if (contains(interpreter, "python"))
        return format("it is a Python script (%.100s); name the package's folder or its "
                      "environment, or use `doctor run`",
                      interpreter);
    return format("it is a script (%.100s), which doctor does not run; name the program that it "
                  "starts%s%s, or use `doctor run`",
                  interpreter, program ? ", " : "", program ? program : "");
}

char *given_describe_other_file(const char *path, const char *problem)
{
    static const struct {
        const char *start, *what;
    } kinds[] = {
        {"\177ELF", BY_SYSTEM(NULL, "it is a Linux program or library; check it on Linux")},
        {"\xCF\xFA\xED\xFE", "it is a macOS program or library"},
        {"GGUF", "it is a model; name the program that runs it"},
        {"!<arch>", "it is a static library; name a program that links it"},
        {"PK\3\4", "it is a zip archive; unpack it first"},
        {"\x1F\x8B", "it is a compressed archive; unpack it first"},
    };
    size_t length = 0;
    AUTO_FREE char *start = os_read_file(path, LONGEST_SCRIPT, &length);
    if (!start)
        return format("it cannot be read: %s", strerror(errno));
    if (starts_with(start, "#!"))
        return describe_script(start);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (kinds[i].what && starts_with(start, kinds[i].start))
            return must_copy(kinds[i].what);
    return must_copy(length ? problem : "it is empty");
}

static char *take_file(json_t *target, const char *file, given_setter *set_files)
{
    char *flaw = set_files(target, file);
    return flaw ? flaw : ollama_complete_target(target, file, set_files);
}

static char *fill(json_t *target, const char *given, given_setter *set_files,
                  given_chooser *in_folder)
{
    /* As in a shell, a bare name is a program on PATH before it is a file in this folder. cmd
     * has it the other way round. */
    bool is_bare = !strpbrk(given, BY_SYSTEM("/", "/\\:"));
    AUTO_FREE char *on_path =
        is_bare && !(ON_WINDOWS && os_is_regular_file(given)) ? os_find_program(given) : NULL;
    if (on_path && os_is_folder(given))
        return format("it could be the folder ./%s or the program %s; name one", given, on_path);
    const char *path = on_path ? on_path : given;
    AUTO_FREE char *real = os_real_path(path);
    if (!real && errno == ELOOP)
        return must_copy("its symbolic links form a loop");
    if (!real && errno != ENOENT)
        return must_copy(strerror(errno));
    if (!real) {
        AUTO_FREE char *link = os_link_target(path);
        return link ? format("it is a link to %s, which does not exist", link)
                    : format("there is no such file or folder%s",
                             is_bare ? ", and no such program on PATH" : "");
    }
    if (!os_is_folder(real))
        return take_file(target, path, set_files);
    set_string(target, "path", real);
    char *problem = NULL;
    AUTO_FREE char *file = in_folder(real, &problem);
    AUTO_FREE char *flaw = file ? take_file(target, file, set_files) : NULL;
    return flaw ? format("%s: %s", file, flaw) : problem;
}

json_t *given_to_target(const char *given, given_setter *set_files, given_chooser *in_folder,
                        char **problem_ret)
{
    json_auto_t *target = json_object();
    set_string(target, "given", given);
    *problem_ret = fill(target, given, set_files, in_folder);
    return *problem_ret ? NULL : json_incref(target);
}

/* A plugin counts on a process that has ggml already. */
static char *ggml_beside(const char *plugin, given_finder *library_in)
{
    AUTO_FREE char *folder = folder_of(plugin);
    AUTO_FREE char *parent = folder_of(folder);
    char *library = library_in(folder, "ggml");
    library = library ? library : library_in(folder, "ggml-base");
    return library || !same(base_name(parent), "ollama") ? library
                                                         : library_in(parent, "ggml-base");
}

char *given_set_host(json_t *target, const char *path, bool is_plugin, given_finder *library_in)
{
    AUTO_FREE char *ggml = is_plugin ? ggml_beside(path, library_in) : NULL;
    set_string(target, "host", ggml ? ggml : path);
    set_string(target, "only_plugin", ggml ? path : NULL);
    if (!has(target, "path"))
        set_string(target, "path", path);
    return string_is(target, ggml ? "only_plugin" : "host", path)
               ? NULL
               : must_copy("its path is not valid UTF-8");
}
