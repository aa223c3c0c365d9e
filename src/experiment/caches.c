#include "experiment/caches.h"

#include <string.h>

static void propose_moving(struct proposals *proposals, bool with_temporary_folder)
{
    AUTO_FREE char *folder = proposals_new_folder(proposals);
    if (!folder)
        return;
    AUTO_FREE char *shared = folder_of(proposals->scratch);
    /* Drivers run the code in their cache, so another user must not be able to guess its name. */
    const char *random_end = strrchr(folder, '-');
    json_auto_t *changes = json_object();
    json_auto_t *advice = json_object();
    FOR_EACH (cache, get(proposals->report, "facts.caches.unwritable")) {
        const char *variable = get_string(cache, "variable");
        if (!same(variable, "TMPDIR")) {
            set_format(changes, variable, "%s/cache", folder);
            set_format(advice, variable, "%s/gpu-cache%s", shared, random_end ? random_end : "");
        } else if (with_temporary_folder) {
            set_string(changes, variable, folder);
            set_string(advice, variable, shared);
        }
    }
    if (!json_object_size(changes))
        return;
    size_t place = json_array_size(proposals->list);
    propose(proposals, "cache", shared, json_incref(changes));
    json_object_set(json_array_get(proposals->list, place), "advice", advice);
}

void propose_writable_caches(struct proposals *proposals)
{
    const json_t *unwritable = get(proposals->report, "facts.caches.unwritable");
    if (!proposals_have_goals(proposals) || !unwritable)
        return;
    propose_moving(proposals, false);
    if (find_by(unwritable, "variable", "TMPDIR"))
        propose_moving(proposals, true);
}
