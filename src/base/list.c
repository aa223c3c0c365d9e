#include "base/list.h"

#include <stdbool.h>
#include <stdlib.h>

void *list_extended(void *items, size_t count, const void *item)
{
    /* The room doubles whenever the count reaches a power of two. */
    bool is_full = !(count & (count - 1));
    const void **pointers = is_full ? must_resize(items, 2 * count + 2, sizeof *pointers) : items;
    pointers[count] = item;
    pointers[count + 1] = NULL;
    return pointers;
}

void list_free(void *items)
{
    for (void **item = items; item && *item; item++)
        free(*item);
    free(items);
}
