#include "knowledge/releases.h"

#include "base/text.h"

const struct regression *regression_of(enum platform system, const char *version,
                                       const char *family, const char *device_id)
{
    for (const struct regression *row = regressions; row < regressions + regression_count; row++)
        if (row->system == system && same(row->version, version) &&
            (row->family ? same(row->family, family) : same(row->device_id, device_id)))
            return row;
    return NULL;
}

const char *oneapi_year_of(const char *library)
{
    for (size_t i = 0; i < oneapi_library_count; i++)
        if (same_ignoring_case(oneapi_libraries[i].name, library))
            return oneapi_libraries[i].year;
    return NULL;
}

const char *msvc_runtime_for(const char *toolset)
{
    for (size_t i = 0; i < msvc_toolset_count; i++)
        if (same(msvc_toolsets[i].version, toolset))
            return msvc_toolsets[i].runtime;
    return toolset;
}
