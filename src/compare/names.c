#include "compare/comparison.h"

enum detail { BRIEF, WITH_FILE, WITH_FOLDER, WITH_PATH, WITH_NUMBER };

static const char *last_components(const char *path, int count)
{
    const char *start = path;
    while (*start)
        start++;
    for (; start > path; start--)
        if ((start[-1] == '/' || start[-1] == '\\') && *start && !--count)
            break;
    return start;
}

static char *name_at(const json_t *machine, enum detail detail, size_t number)
{
    const char *file = get_string(machine, "file");
    const char *own = get_string(machine, has(machine, "label") ? "label" : "sender");
    if (*own && detail == BRIEF)
        return must_copy(own);
    AUTO_TEXT struct text origin = {0};
    if (has(machine, "label") && has(machine, "sender"))
        text_addf(&origin, "%s of ", get_string(machine, "sender"));
    text_add(&origin,
             detail == WITH_PATH ? file : last_components(file, detail == WITH_FOLDER ? 2 : 1));
    if (detail == WITH_NUMBER)
        text_addf(&origin, " #%zu", number + 1);
    return *own ? format("%s (%s)", own, text_view(&origin)) : text_take(&origin);
}

void name_machines(json_t *machines)
{
    json_auto_t *counts = json_object();
    for (enum detail detail = BRIEF; detail <= WITH_NUMBER; detail++) {
        FOR_EACH (machine, machines) {
            const json_t *count = json_object_get(counts, get_string(machine, "name"));
            if (detail != BRIEF && json_integer_value(count) == 1)
                continue;
            AUTO_FREE char *name = name_at(machine, detail, machine_index);
            set(machine, "name", new_string(name));
        }
        json_object_clear(counts);
        FOR_EACH (machine, machines) {
            const char *name = get_string(machine, "name");
            set_integer(counts, name, json_integer_value(json_object_get(counts, name)) + 1);
        }
    }
}
