#include "probes/app/linkage.h"

#include "probes/app/ggml_files.h"

/* `other` may be null. */
static bool is_file(const char *path, const char *other)
{
    return other && same(path, other);
}

static void add_built_in(const struct hosting *hosting, const char *name, const char *path)
{
    size_t place = 0;
    while (!same(hosting->loaded.items[place], path))
        place++;
    AUTO_STRINGS struct strings needs = hosting->needs_of(hosting->draft, place);
    json_t *backend = append(hosting->search.layout, "backends", json_object());
    set_string(backend, "name", name);
    set_string(backend, "path", path);
    set_flag(backend, "plugin", false);
    set(backend, "libraries", new_string_array(&needs));
}

static void add_linked(const struct hosting *hosting)
{
    FOR_EACH_STRING (path, hosting->loaded) {
        AUTO_FREE char *name = ggml_backend_name_of(path);
        if (name && !is_file(path, hosting->search.registry) &&
            !is_file(path, hosting->search.base))
            add_built_in(hosting, name, path);
    }
}

static bool links_ggml(const struct hosting *hosting)
{
    FOR_EACH_STRING (path, hosting->loaded)
        if (ggml_is_library_name(path))
            return true;
    FOR_EACH (problem, get(hosting->search.layout, "problems"))
        if (ggml_is_family_name(get_string(problem, "name")))
            return true;
    return false;
}

/* The file that has ggml linked into it, if libggml-base does not. */
static const char *holder_of_ggml(const struct hosting *hosting)
{
    const char *base = hosting->search.base;
    if (base)
        return ggml_is_base_name(base) ? NULL : base;
    FOR_EACH_STRING (path, hosting->loaded)
        if ((is_file(path, hosting->search.host) || ggml_is_family_name(path)) &&
            get_flag(ggml_built_into(path), "ggml"))
            return path;
    return NULL;
}

void linkage_describe(const struct hosting *hosting)
{
    json_t *layout = hosting->search.layout;
    const char *holder = holder_of_ggml(hosting);
    bool is_static = holder || !links_ggml(hosting);
    if (!holder && is_static) {
        set_flag(layout, "without_ggml", true);
        holder = hosting->search.host;
    }
    const json_t *contents = holder ? ggml_built_into(holder) : NULL;
    if (has(layout, "ollama_folder") && !has(layout, "only_plugin"))
        set_flag(layout, "ollama", true);
    add_linked(hosting);
    bool has_linked = get_count(layout, "backends");
    json_auto_t *plugins = plugins_find(&hosting->search);
    FOR_EACH (name, get(contents, "backends"))
        if (holder && !find_by(plugins, "name", string_of(name)))
            add_built_in(hosting, string_of(name), holder);
    /* Each is loaded into the host alone, since ggml keeps only the best of the variants. */
    FOR_EACH (plugin, plugins) {
        hosting->try_plugin(hosting->draft, plugin);
        append(layout, "backends", json_incref(plugin));
    }
    bool wants_plugins = hosting->search.registry && !is_static && !hosting->host_fails;
    const char *linkage = is_static ? "static" : "linked";
    if (!has_linked && (json_array_size(plugins) || wants_plugins))
        linkage = "plugins";
    set_string(layout, "linkage", linkage);
    releases_compare(layout);
}
