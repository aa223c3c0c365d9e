#include "render/text_parts.h"

void text_program(struct page *page, const json_t *report)
{
    (void)page, (void)report;
}
