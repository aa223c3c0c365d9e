/* The parts of linker/library_search.h that are alike on every system. */
#include "linker/library_search.h"

char *library_find(const char *name, const char *caller, const json_t *environment)
{
    AUTO_STRINGS struct strings copies = library_copies(name, caller, environment);
    return copies.count ? must_copy(copies.items[0]) : NULL;
}

const char *library_first_found(const char *const *names, size_t count, const json_t *environment)
{
    for (size_t i = 0; i < count; i++) {
        AUTO_FREE char *path = library_find(names[i], NULL, environment);
        if (path)
            return names[i];
    }
    return names[0];
}
