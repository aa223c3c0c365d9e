#include "probes/toolchain/compiler.h"

#include <string.h>

#include "linker/library_search.h"
#include "os/environment.h"
#include "os/files.h"
#include "probes/toolchain/jobs.h"
#include "report/outcome.h"

#define INSTALLED_IN "InstalledDir: "
/* A compiler says that it is installed in bin, or in bin/compiler. */
#define LEVELS_ABOVE_DRIVER 2

/* Links are kept, because compilers go by the name under which they are called. */
static char *locate(const char *name)
{
    AUTO_FREE char *path = strchr(name, '/') ? must_copy(name) : os_find_program(name);
    return path && os_is_executable(path) ? os_tidy_path(path) : NULL;
}

static void add_candidate(json_t *candidates, const char *origin, const char *name,
                          const json_t *arguments)
{
    AUTO_FREE char *path = locate(name);
    bool was_named = same(origin, "cache") || same(origin, "CXX");
    if (!*name || (!was_named && (!path || find_by(candidates, "path", path))))
        return;
    json_t *candidate = json_pack("{ss so}", "origin", origin, "name", new_string(name));
    json_array_append_new(candidates, candidate);
    if (!path)
        return;
    set_string(candidate, "path", path);
    append(candidate, "command", new_string(path));
    json_array_extend(get(candidate, "command"), (json_t *)arguments);
}

static json_t *list_candidates(const json_t *cmake)
{
    json_t *candidates = json_array();
    json_auto_t *arguments = json_array();
    add_words(arguments, get_string(cmake, "cxx.arguments"));
    add_candidate(candidates, "cache", get_string(cmake, "cxx.path"), arguments);

    /* As for CMake, CXX is a path if there is such a file, and else a command line. */
    const char *variable = environment_get(NULL, "CXX");
    json_auto_t *words = json_array();
    if (variable && os_exists(variable))
        add_word(words, variable);
    else
        add_words(words, variable);
    AUTO_FREE char *program = must_copy(string_of(json_array_get(words, 0)));
    json_array_remove(words, 0);
    add_candidate(candidates, "CXX", program, words);

    add_candidate(candidates, "PATH", "icpx", NULL);
    add_candidate(candidates, "PATH", "dpcpp", NULL);
    add_candidate(candidates, "PATH", "clang++", NULL);
    AUTO_STRINGS struct strings installed = library_elsewhere("../bin/icpx");
    FOR_EACH_STRING (path, installed)
        add_candidate(candidates, "installed", path, NULL);
    return candidates;
}

static bool ask(json_t *candidate, const struct pool_settings *settings, const char *options,
                const char *file)
{
    json_auto_t *command = json_deep_copy(get(candidate, "command"));
    add_words(command, options);
    if (file)
        add_word(command, file);
    struct pool *pool = jobs_begin(settings, COMPILER_PATIENCE);
    const char *name = base_name(get_string(candidate, "name"));
    json_t *job = set(candidate, "job", job_start(pool, command, NULL, "identify", name));
    pool_free(pool);
    return job_succeeded(job);
}

static void identify(json_t *candidate, const struct pool_settings *settings, const char *probe)
{
    if (!has(candidate, "command") || !ask(candidate, settings, "--version", NULL))
        return;
    set_flag(candidate, "starts", true);
    FOR_EACH (item, get(candidate, "job.result.lines")) {
        const char *line = string_of(item);
        if (starts_with(line, INSTALLED_IN))
            set_string(candidate, "installed_in", line + strlen(INSTALLED_IN));
        else if (!has(candidate, "version") && !contains(line, "warning:"))
            set_string(candidate, "version", line);
    }
    set_flag(candidate, "has_sycl", ask(candidate, settings, "-fsycl -E -o probe.ii", probe));
}

/* Intel's compiler is the user's SYCL compiler even when it is broken, and so is one that hangs.
 * Passing it over would test another, and hide that. */
static bool ends_search(const json_t *candidate)
{
    const char *name = base_name(get_string(candidate, "path"));
    return get_flag(candidate, "has_sycl") || same(name, "icpx") || same(name, "dpcpp") ||
           (has(candidate, "job") && !run_finished(get(candidate, "job")));
}

void compiler_find(json_t *toolchain, const struct pool_settings *settings, const json_t *cmake,
                   const char *probe)
{
    json_auto_t *candidates = list_candidates(cmake);
    FOR_EACH (candidate, candidates) {
        identify(candidate, settings, probe);
        if (ends_search(candidate)) {
            set(toolchain, "compiler", json_incref(candidate));
            return;
        }
        append(toolchain, "passed_over", json_incref(candidate));
    }
}

char *compiler_folder_with(const json_t *compiler, const char *library)
{
    AUTO_FREE char *beside = folder_of(get_string(compiler, "path"));
    AUTO_TEXT struct text above = {0};
    text_add(&above, has(compiler, "installed_in") ? get_string(compiler, "installed_in") : beside);
    for (int level = 0; level < LEVELS_ABOVE_DRIVER; level++) {
        text_add(&above, "/..");
        AUTO_FREE char *folder = format("%s/lib", text_view(&above));
        AUTO_FREE char *path = format("%s/%s", folder, library);
        if (os_exists(path))
            return os_real_path(folder);
    }
    return NULL;
}
