#include "probes/app/plugins.h"

#include "base/platform.h"
#include "os/environment.h"
#include "os/files.h"
#include "probes/app/ggml_files.h"
#include "probes/app/ollama.h"

/* ggml_backend_load_all() asks for these by name. */
#define KNOWN_PLUGINS                                                                              \
    "blas zendnn zdnn cann cuda hip kompute metal rpc sycl vulkan virtgpu opencl hexagon musa "    \
    "openvino cpu"
#define MOST_PLUGINS 128

static void add(json_t *plugins, const char *name, const char *path, const char *library_path)
{
    AUTO_FREE char *tidy = os_tidy_path(path);
    if (find_by(plugins, "path", tidy) || json_array_size(plugins) == MOST_PLUGINS)
        return;
    json_t *plugin = json_object();
    set_string(plugin, "name", name);
    set_string(plugin, "path", tidy);
    set_flag(plugin, "plugin", true);
    set_string(plugin, "library_path", library_path);
    json_array_append_new(plugins, plugin);
}

/* A sound library without ggml_backend_init is left from a linked build, and is never used. One
 * that is not sound may have been a plugin, unless this build links its backends. */
static bool may_be_plugin(const struct plugin_search *search, const char *path)
{
    if (!os_is_regular_file(path) || search->is_loaded(search->process, path))
        return false;
    enum plugin_kind kind = search->kind_of(search->process, path);
    return kind == UNSOUND_LIBRARY ? !get_count(search->layout, "backends") : kind == PLUGIN;
}

/* Of two plain files the first is taken, while all variants compete. */
static bool is_hidden(const struct plugin_search *search, const json_t *plugins, const char *name,
                      const char *file)
{
    AUTO_FREE char *plain = format("%s%s%s", search->prefix, name, search->extension);
    FOR_EACH (plugin, same(file, plain) ? plugins : NULL)
        if (same(base_name(get_string(plugin, "path")), plain))
            return true;
    return false;
}

static void collect_folder(const struct plugin_search *search, json_t *plugins, const char *folder,
                           const char *library_path)
{
    bool is_ollama = library_path != NULL;
    AUTO_STRINGS struct strings files = os_list_folder(folder);
    FOR_EACH_STRING (file, files) {
        AUTO_FREE char *name =
            starts_with(file, search->prefix) && ends_with(file, search->extension)
                ? ggml_backend_name_of(file)
                : NULL;
        AUTO_FREE char *path = format("%s/%s", folder, file);
        if (!name || !may_be_plugin(search, path) ||
            (!is_ollama &&
             (!contains_word(KNOWN_PLUGINS, name) || is_hidden(search, plugins, name, file))))
            continue;
        add(plugins, name, path, library_path);
    }
}

static void add_folder(const struct plugin_search *search, json_t *plugins, const char *folder,
                       const char *library_path)
{
    size_t known = json_array_size(plugins);
    collect_folder(search, plugins, folder, library_path);
    if (json_array_size(plugins) > known && !has(search->layout, "plugin_folder"))
        set_string(search->layout, "plugin_folder", folder);
}

/* ollama starts a runner for each subfolder, with both folders first on the library path. */
static void add_ollama_folders(const struct plugin_search *search, json_t *plugins, const char *top)
{
    set_string(search->layout, "plugin_folder", top);
    add_folder(search, plugins, top, top);
    AUTO_STRINGS struct strings names = os_list_folder(top);
    FOR_EACH_STRING (name, names) {
        AUTO_FREE char *folder = format("%s/%s", top, name);
        AUTO_FREE char *library_path = format("%s" LIST_SEPARATOR "%s", top, folder);
        json_auto_t *objection = os_is_folder(folder)
                                     ? ollama_objection(search->target, search->environment, name)
                                     : NULL;
        json_auto_t *unused = json_array();
        add_folder(search, objection ? unused : plugins, folder, library_path);
        FOR_EACH (plugin, unused)
            json_object_update(append(search->layout, "switched_off", json_incref(plugin)),
                               objection);
    }
}

/* ggml also looks in the current folder, where anyone may have left a file. doctor loads from there
 * only if the app's own libggml is there too, and otherwise lists what it leaves alone. */
static void add_current_folder(const struct plugin_search *search, json_t *plugins)
{
    AUTO_FREE char *current = get_flag(search->target, "other_system") ? NULL : os_real_path(".");
    AUTO_FREE char *beside = folder_of(search->registry);
    AUTO_FREE char *own = os_real_path(beside);
    if (!current)
        return;
    if (own && same(current, own)) {
        add_folder(search, plugins, current, NULL);
        return;
    }
    json_auto_t *all = json_copy(plugins);
    collect_folder(search, all, current, NULL);
    for (size_t i = json_array_size(plugins); i < json_array_size(all); i++) {
        json_t *plugin = json_array_get(all, i);
        bool is_known = false;
        FOR_EACH (known, plugins)
            is_known |= os_same_contents(get_string(known, "path"), get_string(plugin, "path"));
        if (!is_known)
            append(search->layout, "in_current_folder", json_incref(plugin));
    }
}

/* The folder that a program passes to ggml does not show in its files; libggml's is the usual one.
 */
static void add_registry_folders(const struct plugin_search *search, json_t *plugins,
                                 const char *host_folder)
{
    AUTO_STRINGS struct strings folders = ggml_compiled_in_folders(search->registry);
    strings_add_unique(&folders, host_folder);
    FOR_EACH_STRING (folder, folders)
        add_folder(search, plugins, folder, NULL);
    AUTO_FREE char *beside = folder_of(search->registry);
    if (!json_array_size(plugins) && search->chooses_folder)
        add_folder(search, plugins, beside, NULL);
    if (!has(search->layout, "plugin_folder") && !get_count(search->layout, "backends"))
        set_string(search->layout, "plugin_folder", folders.items[0]);
}

static void add_named(json_t *plugins, const char *path, const char *library_path)
{
    AUTO_FREE char *name = ggml_backend_name_of(path);
    add(plugins, name ? name : base_name(path), path, library_path);
}

json_t *plugins_find(const struct plugin_search *search)
{
    json_t *plugins = json_array();
    AUTO_FREE char *folder = folder_of(get_string(search->target, "host"));
    const char *ollama = json_string_value(get(search->target, "ollama_folder"));
    const char *only = json_string_value(get(search->target, "only_plugin"));
    const char *extra = environment_get(search->environment, "GGML_BACKEND_PATH");
    if (only) {
        AUTO_FREE char *own = folder_of(only);
        AUTO_FREE char *library_path =
            ollama ? format("%s" LIST_SEPARATOR "%s", ollama, own) : NULL;
        add_named(plugins, only, library_path);
        set_string(search->layout, "plugin_folder", own);
    } else if (ollama) {
        add_ollama_folders(search, plugins, ollama);
    } else if (search->registry) {
        add_registry_folders(search, plugins, folder);
        size_t found = json_array_size(plugins);
        if (extra && *extra && !search->is_loaded(search->process, extra))
            add_named(plugins, extra, NULL);
        set_flag(json_array_get(plugins, found), "named", true);
    } else if (search->base && search->host && same(search->base, search->host)) {
        add_folder(search, plugins, folder, NULL);
    }
    if (search->registry && !only)
        add_current_folder(search, plugins);
    return plugins;
}
