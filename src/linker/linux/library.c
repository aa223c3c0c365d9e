#include "linker/library.h"

#include <dlfcn.h>
#include <link.h>

#include "base/memory.h"

void *library_open(const char *name, bool bind_now, char **error_ret)
{
    void *library = dlopen(name, RTLD_LOCAL | (bind_now ? RTLD_NOW : RTLD_LAZY));
    if (!library) {
        const char *message = dlerror();
        *error_ret = must_copy(message ? message : "the dynamic linker gave no reason");
    }
    return library;
}

void *library_symbol(void *library, const char *name)
{
    void *preloaded = dlsym(RTLD_DEFAULT, name);
    return preloaded ? preloaded : dlsym(library, name);
}

const char *library_at(const void *address)
{
    Dl_info info;
    return dladdr(address, &info) ? info.dli_fname : NULL;
}

const char *library_path(void *library)
{
    struct link_map *map = NULL;
    return dlinfo(library, RTLD_DI_LINKMAP, (void *)&map) == 0 ? map->l_name : "";
}
