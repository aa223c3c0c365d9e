#include "base/raw_names.h"

#include <stdatomic.h>
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"

#define SEPARATORS "/:"
#define MOST_NAMES 256
#define LONGEST_NAME 255

struct name {
    char *raw, *repaired;
};

/* Filled from the start, and never changed. */
static struct name *_Atomic names[MOST_NAMES];

static void remember(const char *raw)
{
    AUTO_FREE char *repaired = utf8_repair(raw, strlen(raw));
    if (same(repaired, raw))
        return;
    struct name *name = must_alloc(1, sizeof *name);
    *name = (struct name){must_copy(raw), must_copy(repaired)};
    for (size_t i = 0; i < MOST_NAMES; i++) {
        struct name *present = NULL;
        if (atomic_compare_exchange_strong(&names[i], &present, name))
            return;
        if (same(present->raw, raw))
            break;
    }
    free(name->raw);
    free(name->repaired);
    free(name);
}

void raw_names_remember(const char *paths)
{
    AUTO_STRINGS struct strings parts = strings_split(paths, SEPARATORS);
    FOR_EACH_STRING (part, parts)
        if (strlen(part) <= LONGEST_NAME)
            remember(part);
}

static const char *original_of(const char *repaired)
{
    const char *original = NULL;
    for (size_t i = 0; i < MOST_NAMES && names[i]; i++) {
        const struct name *name = names[i];
        if (!same(name->repaired, repaired))
            continue;
        if (original)
            return repaired;
        original = name->raw;
    }
    return original ? original : repaired;
}

char *raw_names_restore(const char *paths)
{
    if (!utf8_was_repaired(paths))
        return must_copy(paths);
    struct text restored = {0};
    while (*paths) {
        AUTO_FREE char *part = must_copy_bytes(paths, strcspn(paths, SEPARATORS));
        text_add(&restored, original_of(part));
        paths += strlen(part);
        size_t gap = strspn(paths, SEPARATORS);
        text_add_bytes(&restored, paths, gap);
        paths += gap;
    }
    return text_take(&restored);
}
