/* Only libggml-base states its version, and not in every release, so the others are known by what
 * their names and contents betray. */
#include "probes/app/linkage.h"

#include <string.h>

#include "os/files.h"
#include "probes/app/ggml_files.h"

/* "0.9.4" for a file whose real name is libggml.so.0.9.4; or null. */
static char *release_in_name(const char *path)
{
    AUTO_FREE char *real = os_real_path(path);
    const char *ending = real ? strstr(base_name(real), ".so.") : NULL;
    return ending && strchr(ending + 4, '.') ? must_copy(ending + 4) : NULL;
}

static char *difference_in_names(const char *path, const char *base)
{
    AUTO_FREE char *own = release_in_name(path);
    AUTO_FREE char *bases = release_in_name(base);
    return own && bases && !same(own, bases)
               ? format("Their real names end in %s and %s.", own, bases)
               : NULL;
}

static const char *first_absent(const json_t *wanted, const json_t *present)
{
    FOR_EACH (op, wanted)
        if (!array_has_string(present, string_of(op)))
            return string_of(op);
    return NULL;
}

/* A new op changes the numbers of those after it. */
static char *difference_in_ops(const json_t *cpu, const json_t *base)
{
    if (!has(cpu, "computed_ops") || !has(base, "declared_ops"))
        return NULL;
    const char *lacking = first_absent(get(base, "declared_ops"), get(cpu, "computed_ops"));
    const char *extra = first_absent(get(cpu, "computed_ops"), get(base, "declared_ops"));
    if (lacking)
        return format("It is the older: it does not know ggml_%s.", lacking);
    return extra ? format("It is the newer: only it knows ggml_%s.", extra) : NULL;
}

static char *difference_in_sources(const json_t *cpu, const json_t *base)
{
    const char *own = get_string(cpu, "source_folder");
    const char *bases = get_string(base, "source_folder");
    return is_absolute_path(own) && is_absolute_path(bases) && !same_ignoring_case(own, bases)
               ? format("They were compiled from %s and from %s.", own, bases)
               : NULL;
}

/* The GPU backends of one release are often compiled apart from its base, but the CPU's never is.
 */
static char *difference(const char *path, const char *base)
{
    AUTO_FREE char *backend = ggml_backend_name_of(path);
    char *found = difference_in_names(path, base);
    if (found || !backend || !same(backend, "cpu"))
        return found;
    found = difference_in_ops(ggml_built_into(path), ggml_built_into(base));
    return found ? found : difference_in_sources(ggml_built_into(path), ggml_built_into(base));
}

static bool has_other_base(const json_t *layout, const char *path)
{
    FOR_EACH (hazard, get(layout, "hazards"))
        if (string_is(hazard, "kind", "shadowed") ||
            (string_is(hazard, "kind", "mixed") &&
             os_same_contents(get_string(hazard, "path"), path)))
            return true;
    return false;
}

static void compare(json_t *layout, const char *path, bool is_plugin)
{
    const char *base = get_string(layout, "base");
    if (!ggml_is_library_name(path) || same(path, base) || has_other_base(layout, path))
        return;
    AUTO_FREE char *sign = difference(path, base);
    if (!sign)
        return;
    json_t *hazard = append(layout, "hazards", json_pack("{ss}", "kind", "release"));
    set_string(hazard, "name", base_name(path));
    set_string(hazard, "path", path);
    set_string(hazard, "base", base);
    set_string(hazard, "sign", sign);
    set_string(hazard, "backend", is_plugin ? path : NULL);
}

void releases_compare(json_t *layout)
{
    if (!ggml_is_base_name(get_string(layout, "base")))
        return;
    compare(layout, get_string(layout, "registry"), false);
    FOR_EACH (backend, get(layout, "backends"))
        compare(layout, get_string(backend, "path"), get_flag(backend, "plugin"));
}
