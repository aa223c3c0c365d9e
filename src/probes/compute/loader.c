#include "probes/compute/loader.h"

#include <string.h>

#include "linker/library.h"
#include "worker/reply.h"

static bool bypassed;

bool loader_is_bypassed(void)
{
    return bypassed;
}

static void *fill_pointer(void *library, const struct loader_symbol *symbol)
{
    void *address = library_symbol(library, symbol->name);
    memcpy(symbol->pointer, (const void *)&address, sizeof address);
    return address;
}

bool loader_find_all(void *library, const struct loader_symbol *symbols, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!fill_pointer(library, &symbols[i]) && symbols[i].required)
            return false;
    return true;
}

void *loader_open(const char *name, const struct loader_symbol *symbols, size_t count)
{
    reply_step("open loader", name);
    json_t *loader = json_object();
    AUTO_FREE char *error = NULL;
    void *library = library_open(name, false, &error);
    set_string(loader, "error", error);
    set_string(loader, "path", library ? library_path(library) : NULL);
    for (size_t i = 0; library && i < count; i++) {
        void *address = fill_pointer(library, &symbols[i]);
        if (!address && symbols[i].required)
            append(loader, "missing_symbols", json_string(symbols[i].name));
        const char *provider = address && i == 0 ? library_at(address) : NULL;
        if (provider && !same(provider, library_path(library)))
            set_string(loader, "preloaded", provider);
    }
    bypassed = has(loader, "preloaded");
    bool usable = library && !has(loader, "missing_symbols");
    reply_set("loader", loader);
    return usable ? library : NULL;
}

void loader_explain_driver(const char *library)
{
    if (!library)
        return;
    reply_step("load", library);
    AUTO_FREE char *error = NULL;
    if (!library_open(library, true, &error))
        reply_set("driver_error", new_string(error));
}
