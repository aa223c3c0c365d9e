/* Typed lists of pointers, which do not own what they point to. */
#pragma once

#include "base/memory.h"

/* Zero-initialise it, and free its `items`. They are followed by a null pointer. */
#define LIST_OF(type)                                                                              \
    struct {                                                                                       \
        type **items;                                                                              \
        size_t count;                                                                              \
    }

/* Takes over `items`, which has `count` of them, and returns it with `item` at the end. */
void *list_extended(void *items, size_t count, const void *item);

#define LIST_ADD(list, item)                                                                       \
    ((list).items = list_extended((list).items, (list).count++, 1 ? (item) : *(list).items))

/* Frees each item too. */
void list_free(void *items);
#define LIST_FREE(list) list_free((list).items)

/* Runs the statement that follows with `item` pointing to each, which it may not change. */
#define FOR_ALL(item, list)                                                                        \
    for (const __typeof__(**(list).items) *const *item##_at = (void *)(list).items, *item;         \
         item##_at && (item = *item##_at); item##_at++)

#define FOR_ALL_MUTABLE(item, list)                                                                \
    for (__typeof__(*(list).items) *item##_at = (list).items, item;                                \
         item##_at && (item = *item##_at); item##_at++)
