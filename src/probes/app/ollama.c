#include "probes/app/ollama.h"

#include <string.h>

#include "knowledge/variables.h"
#include "os/environment.h"
#include "os/files.h"
#include "probes/app/ggml_files.h"

static bool is_for_windows(const json_t *target)
{
    return string_is(target, "format", "pe");
}

static char *program_in(const json_t *target, const char *folder, const char *name)
{
    AUTO_FREE char *path = format("%s/%s%s", folder, name, is_for_windows(target) ? ".exe" : "");
    return os_is_regular_file(path) ? os_tidy_path(path) : NULL;
}

char *ollama_folder_of(const char *program, bool is_for_windows)
{
    const char *places[] = {is_for_windows ? "lib/ollama" : "../lib/ollama",
                            is_for_windows ? "../lib/ollama" : "lib/ollama", "build/lib/ollama"};
    AUTO_FREE char *home = folder_of(program);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        AUTO_FREE char *folder = format("%s/%s", home, places[i]);
        char *real = os_is_folder(folder) ? os_real_path(folder) : NULL;
        if (real)
            return real;
    }
    return must_copy(home);
}

static bool is_named_ollama(const char *program)
{
    return same(base_name(program), "ollama") ||
           same_ignoring_case(base_name(program), "ollama.exe");
}

/* Distributions also put it under lib64 and the like. */
static bool is_its_folder(const char *folder, const char *host)
{
    AUTO_FREE char *parent = folder_of(folder);
    return same(base_name(folder), "ollama") && !is_named_ollama(host) &&
           (starts_with(base_name(parent), "lib") || ggml_is_base_name(host));
}

static char *program_that_uses(const json_t *target, const char *folder)
{
    AUTO_FREE char *prefix = format("%s/../..", folder);
    AUTO_FREE char *bin = format("%s/bin", prefix);
    char *program = program_in(target, bin, "ollama");
    return program ? program : program_in(target, prefix, "ollama");
}

static char *start_from_program(json_t *target, const char *program, given_setter *set_files)
{
    const json_t *contents = ggml_built_into(program);
    AUTO_FREE char *folder = ollama_folder_of(program, is_for_windows(target));
    AUTO_FREE char *server =
        get_flag(contents, "ggml") ? NULL : program_in(target, folder, "llama-server");
    if (!get_flag(contents, "ollama") && !(server && is_named_ollama(program)))
        return NULL;
    set_string(target, "ollama_folder", folder);
    set_string(target, "ollama_program", program);
    if (!get_flag(contents, "ggml"))
        set_flag(target, "ollama_server", true);
    AUTO_FREE char *flaw = set_files(target, server ? server : program);
    return flaw ? format("%s: %s", server ? server : program, flaw) : NULL;
}

char *ollama_complete_target(json_t *target, const char *file, given_setter *set_files)
{
    AUTO_FREE char *host = must_copy(get_string(target, "host"));
    /* llama-server may be a link, and ollama goes by the folder of the link. */
    AUTO_FREE char *tidy = os_tidy_path(has(target, "only_plugin") ? host : file);
    AUTO_FREE char *folder = folder_of(tidy);
    AUTO_FREE char *server = program_in(target, folder, "llama-server");
    bool is_program = string_is(target, "program", host);
    if (!is_its_folder(folder, host))
        return is_program ? start_from_program(target, host, set_files) : NULL;
    set_string(target, "ollama_folder", folder);
    if (has(target, "only_plugin"))
        return NULL;
    AUTO_FREE char *program = program_that_uses(target, folder);
    const json_t *contents = program ? ggml_built_into(program) : NULL;
    if (get_flag(contents, "ollama") && get_flag(contents, "ggml"))
        return start_from_program(target, program, set_files);
    if (!server)
        return NULL;
    set_string(target, "ollama_program", program);
    set_flag(target, "ollama_server", true);
    return set_files(target, server);
}

/* Releases that start a server have all of these traits. Earlier ones show them in their texts. */
static bool has_trait(const json_t *target, const char *trait)
{
    return get_flag(target, "ollama_server") ||
           (has(target, "ollama_program") &&
            get_flag(ggml_built_into(get_string(target, "ollama_program")), trait));
}

/* The folder for this Jetson's JetPack, or null. The caller frees it. */
static char *jetpack_folder(const json_t *target, const json_t *environment)
{
    if (!get_flag(target, "arm64") || !has_trait(target, "takes_one_folder"))
        return NULL;
    const char *stated = environment_get(environment, "JETSON_JETPACK");
    AUTO_FREE char *release = os_read_value("/etc/nv_tegra_release");
    if (!stated || !*stated)
        stated = !release                     ? ""
                 : contains(release, " R35 ") ? "5"
                 : contains(release, " R36 ") ? "6"
                                              : "";
    AUTO_FREE char *name = format("cuda_jetpack%.*s", (int)strcspn(stated, "."), stated);
    AUTO_FREE char *path = format("%s/%s", get_string(target, "ollama_folder"), name);
    bool falls_back = get_flag(target, "ollama_server") && !os_is_folder(path);
    return *stated && !falls_back ? must_copy(name) : NULL;
}

json_t *ollama_objection(const json_t *target, const json_t *environment, const char *subfolder)
{
    AUTO_FREE char *jetpack = jetpack_folder(target, environment);
    if (jetpack && !same(subfolder, jetpack))
        return json_pack("{so}", "reason", json_sprintf("on this Jetson it uses only %s", jetpack));
    if (!jetpack && contains(subfolder, "cuda_jetpack") && has_trait(target, "skips_jetpack"))
        return json_pack("{ss}", "reason", "it finds no JetPack that the folder is for");
    json_auto_t *changes = json_object();
    AUTO_FREE char *only = ollama_setting(environment_get(environment, "OLLAMA_LLM_LIBRARY"));
    if (has_trait(target, "takes_one_folder") && *only && !starts_with(only, "mlx_") &&
        !same(only, subfolder))
        set(changes, "OLLAMA_LLM_LIBRARY", json_null());
    if (has_trait(target, "vulkan_is_optional") && contains(subfolder, "vulkan") &&
        !ollama_switch_is_on(environment_get(environment, "OLLAMA_VULKAN"),
                             get_flag(target, "ollama_server")))
        set_string(changes, "OLLAMA_VULKAN", "1");
    return json_object_size(changes) ? json_pack("{sO}", "switch", changes) : NULL;
}
