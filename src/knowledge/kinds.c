#include "knowledge/kinds.h"

#include "base/text.h"

static const struct catalogue_entry entries[FINDING_KIND_COUNT] = {
#include "knowledge/kinds/app_libraries.inc"
#include "knowledge/kinds/backends.inc"
#include "knowledge/kinds/device_code.inc"
#include "knowledge/kinds/drivers.inc"
#include "knowledge/kinds/hardware.inc"
#include "knowledge/kinds/kernels.inc"
#include "knowledge/kinds/memory.inc"
#include "knowledge/kinds/model.inc"
#include "knowledge/kinds/outcomes.inc"
#include "knowledge/kinds/program.inc"
#include "knowledge/kinds/software.inc"
#include "knowledge/kinds/speed.inc"
#include "knowledge/kinds/toolchain.inc"
#include "knowledge/kinds/windows.inc"
};

const struct catalogue_entry *catalogue_entry(enum finding_kind kind)
{
    return &entries[kind];
}

bool catalogue_find(const char *id, enum finding_kind *kind_ret)
{
    for (size_t i = 0; i < FINDING_KIND_COUNT; i++) {
        if (same_ignoring_case(entries[i].id, id)) {
            *kind_ret = (enum finding_kind)i;
            return true;
        }
    }
    return false;
}

char *catalogue_ids(void)
{
    struct text ids = {0};
    for (size_t i = 0; i < FINDING_KIND_COUNT; i++)
        text_add_item(&ids, " ", "%s", entries[i].id);
    return text_take(&ids);
}
