/* A device's cases, by op and type. */
#pragma once

#include "render/page.h"

/* Adds nothing for a device that had no case. */
void text_table(struct page *page, const json_t *device);

/* Whether ggml gives the ops that this device lacks to its CPU backend. */
bool falls_back_to_cpu(const json_t *device);
