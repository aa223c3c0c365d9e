#include "knowledge/variables.h"

#include <string.h>

#include "base/platform.h"
#include "base/text.h"
#include "base/vendors.h"

const struct known_variable *known_variable(const char *name)
{
    for (size_t i = 0; i < variable_count; i++) {
        const char *pattern = known_variables[i].pattern;
        if (ends_with(pattern, "*") ? strncmp(name, pattern, strlen(pattern) - 1) == 0
                                    : BY_SYSTEM(same, same_ignoring_case)(name, pattern))
            return &known_variables[i];
    }
    return NULL;
}

bool variable_is_mask(const char *name)
{
    const struct known_variable *known = known_variable(name);
    return known && known->role == VARIABLE_MASK;
}

bool mask_governs(const struct known_variable *mask, const json_t *device)
{
    const char *library = get_string(device, has(device, "driver") ? "driver" : "library");
    const char *maker = get_string(device, "vendor_id");
    bool is_mesas = driver_serves_vendor(library, maker) && !driver_is_makers_own(library, maker);
    return contains_word(mask->apis, get_string(device, "api")) && !(mask->vendor && is_mesas);
}

bool variable_renumbers(const char *name)
{
    const struct known_variable *known = known_variable(name);
    return known && known->role == VARIABLE_ORDER;
}

bool variable_is_library_list(const char *name)
{
    return same(name, LIBRARY_PATH) || (!ON_WINDOWS && same(name, "LD_PRELOAD"));
}

char *ollama_setting(const char *value)
{
    AUTO_FREE char *trimmed = trim(must_copy(value ? value : ""));
    const char *start = trimmed + strspn(trimmed, "\"'");
    size_t length = strlen(start);
    while (length && strchr("\"'", start[length - 1]))
        length--;
    return must_copy_bytes(start, length);
}

bool ollama_switch_is_on(const char *value, bool by_default)
{
    AUTO_FREE char *setting = ollama_setting(value);
    return *setting ? !contains_word("0 f F false False FALSE", setting) : by_default;
}
