#include "knowledge/kinds.h"

#include "base/text.h"

bool kind_with_id(const char *id, enum finding_kind *kind_ret)
{
    for (size_t i = 0; i < FINDING_KIND_COUNT; i++) {
        if (same_ignoring_case(kind_rows[i].id, id)) {
            *kind_ret = (enum finding_kind)i;
            return true;
        }
    }
    return false;
}

char *kind_ids(void)
{
    struct text ids = {0};
    for (size_t i = 0; i < FINDING_KIND_COUNT; i++)
        text_add_item(&ids, " ", "%s", kind_rows[i].id);
    return text_take(&ids);
}

const char *kind_remedy(enum finding_kind kind, enum platform platform)
{
    const char *own = kind_rows[kind].remedy_on[platform];
    return own ? own : kind_rows[kind].remedy;
}
