#include "os/environment.h"

static struct strings sorted_names(json_t *variables)
{
    struct strings names = {0};
    FOR_EACH_MEMBER (name, value, variables)
        strings_add(&names, name);
    strings_sort(&names);
    return names;
}

struct strings environment_names(void)
{
    json_auto_t *variables = environment_read(NULL);
    return sorted_names(variables);
}

json_t *environment_variables(const json_t *changes)
{
    json_auto_t *variables = environment_read(changes);
    AUTO_STRINGS struct strings names = sorted_names(variables);
    json_t *sorted = json_object();
    FOR_EACH_STRING (name, names) {
        json_t *value = json_object_get(variables, name);
        if (json_is_string(value))
            json_object_set_nocheck(sorted, name, value);
    }
    return sorted;
}
