#include "render/text_parts.h"

void text_toolchain(struct page *page, const json_t *report)
{
    (void)page, (void)report;
}
