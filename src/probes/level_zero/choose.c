/* Making the Level Zero loader load just the drivers that we choose. */
#include "base/path_list.h"
#include "probes/level_zero/level_zero.h"

json_t *level_zero_choose(const json_t *drivers, const char *extra)
{
    AUTO_TEXT struct text list = {0};
    FOR_EACH (driver, drivers)
        text_add_item(&list, ",", "%s", get_string(driver, "library"));
    if (extra)
        text_add_item(&list, ",", "%s", extra);
    AUTO_FREE char *native = native_spelling(text_view(&list));
    return json_pack("{so}", LEVEL_ZERO_REPLACEMENTS, new_string(native));
}

json_t *level_zero_restrict_to(const json_t *facts, const json_t *drivers, const char *folder)
{
    (void)facts, (void)folder;
    return level_zero_choose(drivers, NULL);
}
