#include "base/text_set.h"

bool remember_text(json_t *texts, const char *text)
{
    size_t before = json_object_size(texts);
    json_object_set_new_nocheck(texts, text, json_true());
    return json_object_size(texts) > before;
}

json_t *new_text_set(const struct strings *list)
{
    json_t *texts = json_object();
    FOR_EACH_STRING (item, *list)
        remember_text(texts, item);
    return texts;
}

void strings_drop_repeats(struct strings *list)
{
    json_auto_t *seen = json_object();
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (remember_text(seen, list->items[i]))
            list->items[kept++] = list->items[i];
        else
            free(list->items[i]);
    }
    if (kept < list->count)
        list->items[kept] = NULL;
    list->count = kept;
}
