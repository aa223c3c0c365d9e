#include "render/text_parts.h"

void text_model(struct page *page, const json_t *report)
{
    (void)page, (void)report;
}
