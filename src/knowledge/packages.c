#include "knowledge/packages.h"

#include "base/text.h"

const char *library_package(const char *library, enum package_family family)
{
    for (size_t i = 0; i < library_count; i++)
        if (same(library_rows[i].name, library))
            return library_rows[i].packages[family];
    return NULL;
}

const char *dll_origin_advice(const char *origin)
{
    for (size_t i = 0; i < dll_origin_count; i++)
        if (same(dll_origins[i].name, origin))
            return dll_origins[i].advice;
    return NULL;
}
