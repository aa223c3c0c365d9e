/* The parts of the text format. */
#pragma once

#include "render/page.h"

/* The lines at the top, one for each link of the chain. */
void text_overview(struct page *page, const json_t *report);

/* The cards and the APIs that reach them; with -v also why the others do not. */
void text_cards(struct page *page, const json_t *report);

/* Every API with its loader, drivers, platforms and devices. */
void text_devices(struct page *page, const json_t *report);

/* Returns how many findings it left for -v. */
size_t text_findings(struct page *page, const json_t *report);

enum tone tone_of_finding(const json_t *finding);
