#include "render/text_parts.h"

void text_memory(struct page *page, const json_t *report)
{
    (void)page, (void)report;
}
