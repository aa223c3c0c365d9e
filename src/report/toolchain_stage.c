#include "report/toolchain_stage.h"

#include <ctype.h>

static const char *const stage_names[] = {
    [STAGE_COMPILE] = "compile", [STAGE_LINK] = "link",       [STAGE_START] = "start",
    [STAGE_DEVICE] = "device",   [STAGE_COMPUTE] = "compute", [STAGE_RESULTS] = "results",
    [STAGE_DONE] = "done",
};

enum stage stage_of(const json_t *attempt)
{
    for (size_t i = 0; i < COUNT_OF(stage_names); i++)
        if (string_is(attempt, "stage", stage_names[i]))
            return (enum stage)i;
    return STAGE_COMPILE;
}

void stage_set(json_t *attempt, enum stage stage)
{
    set_string(attempt, "stage", stage_names[stage]);
}

char *cmake_variable_for(const char *variable, const char *configuration)
{
    char *name = format("%s_%s", variable, configuration);
    for (char *at = name; *at; at++)
        *at = (char)toupper((unsigned char)*at);
    return name;
}

char *cmake_flags_for(const json_t *cmake, const char *variable, const char *configuration)
{
    AUTO_FREE char *specific = cmake_variable_for(variable, configuration);
    const json_t *flags = get(cmake, "flags");
    return trim(format("%s %s", get_string(flags, variable), get_string(flags, specific)));
}

bool cmake_wants_sycl(const json_t *cmake)
{
    return array_has_string(get(cmake, "options"), "GGML_SYCL");
}
