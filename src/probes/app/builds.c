#include "probes/app/builds.h"

#include "os/files.h"

#define MOST_LISTED 8

/* Best first. */
static const char *const known_programs[] = {
    "llama-server", "llama-cli", "whisper-cli", "whisper-server", "sd-cli", "sd", "ollama",
};

void add_build(json_t *builds, const char *home, const char *file, int rank)
{
    json_t *build = find_by(builds, "home", home);
    if (build && get_integer(build, "rank") >= rank)
        return;
    if (!build)
        json_array_append_new(builds, build = json_object());
    set_string(build, "home", home);
    set_string(build, "file", file);
    set_integer(build, "rank", rank);
}

int rank_by_name(const char *name, int otherwise)
{
    for (size_t i = 0; i < COUNT_OF(known_programs); i++)
        if (same(name, known_programs[i]))
            return KNOWN_PROGRAM + (int)(COUNT_OF(known_programs) - i);
    return otherwise;
}

static char *describe_nothing(const char *folder)
{
    AUTO_STRINGS struct strings names = os_list_folder(folder);
    if (!names.count)
        return must_copy(os_is_readable(folder) ? "the folder is empty"
                                                : "the folder cannot be read");
    if (strings_contain(&names, "CMakeCache.txt"))
        return must_copy("this build folder has no program or library yet; build it first");
    return must_copy("there is no build of ggml in it or in its subfolders; name the program");
}

static char *describe_several(const json_t *builds)
{
    struct text message = {0};
    text_addf(&message,
              "it holds %zu " SEVERAL_BUILDS "; name one of them:", json_array_size(builds));
    FOR_EACH (build, builds)
        if (build_index <= MOST_LISTED)
            text_addf(&message, "%s %s", build_index ? "," : "",
                      build_index < MOST_LISTED ? get_string(build, "file") : "...");
    return text_take(&message);
}

char *builds_choose(const json_t *builds, const char *folder, char **problem_ret)
{
    if (json_array_size(builds) == 1)
        return must_copy(get_string(json_array_get(builds, 0), "file"));
    *problem_ret = json_array_size(builds) ? describe_several(builds) : describe_nothing(folder);
    return NULL;
}
