/* An explanation for people. */
#pragma once

#include "render/render.h"

void explanation_as_text(struct text *out, const json_t *explanation, const struct style *style);
void explanation_as_markdown(struct text *out, const json_t *explanation,
                             const struct style *style);
