#include "base/path_list.h"

#include <string.h>

#include "base/platform.h"
#include "base/text_set.h"

static bool stands_at(const struct strings *piece, const struct strings *whole, size_t start)
{
    for (size_t i = 0; i < piece->count; i++)
        if (!same(piece->items[i], whole->items[start + i]))
            return false;
    return true;
}

json_t *path_list_edit(const char *before, const char *after)
{
    json_t *edit = json_object();
    AUTO_STRINGS struct strings old = strings_split(before, LIST_SEPARATOR);
    AUTO_STRINGS struct strings new = strings_split(after, LIST_SEPARATOR);
    AUTO_STRINGS struct strings kept = {0};
    json_auto_t *staying = new_text_set(&new);
    json_auto_t *gone = json_object();
    FOR_EACH_STRING (entry, old) {
        if (json_object_get(staying, entry))
            strings_add(&kept, entry);
        else if (remember_text(gone, entry))
            append(edit, "without", new_string(entry));
    }
    /* What is kept stands in one piece, and may repeat an entry that was put first. */
    size_t start = 0;
    while (kept.count && start + kept.count < new.count && !stands_at(&kept, &new, start))
        start++;
    for (size_t i = 0; i < new.count; i++)
        if (i < start || i >= start + kept.count)
            append(edit, i < start ? "first" : "last", new_string(new.items[i]));
    return edit;
}

char *path_list_apply(const char *list, const json_t *edit)
{
    struct text result = {0};
    AUTO_STRINGS struct strings entries = strings_split(list, LIST_SEPARATOR);
    FOR_EACH (entry, get(edit, "first"))
        text_add_item(&result, LIST_SEPARATOR, "%s", string_of(entry));
    FOR_EACH_STRING (entry, entries)
        if (!array_has_string(get(edit, "without"), entry))
            text_add_item(&result, LIST_SEPARATOR, "%s", entry);
    FOR_EACH (entry, get(edit, "last"))
        text_add_item(&result, LIST_SEPARATOR, "%s", string_of(entry));
    return text_take(&result);
}

static char *respelled(const char *paths, char from, char to)
{
    char *copy = must_copy(paths);
    for (char *at = copy; ON_WINDOWS && (at = strchr(at, from));)
        *at = to;
    return copy;
}

void set_path_list(json_t *object, const char *key, const char *first, const char *second)
{
    bool has_both = first && *first && second && *second;
    set_format(object, key, "%s%s%s", first ? first : "", has_both ? LIST_SEPARATOR : "",
               second ? second : "");
}

char *native_spelling(const char *paths)
{
    return respelled(paths, '/', '\\');
}

char *portable_spelling(const char *paths)
{
    return respelled(paths, '\\', '/');
}
