#include <string.h>

#include "render/render.h"

void render_json(struct text *out, const json_t *report, const struct style *style)
{
    (void)style;
    /* Pure ASCII keeps a driver's C1 controls and direction marks away from the terminal. */
    AUTO_FREE char *json =
        json_dumps(report, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(9));
    for (const char *at = json; at && *at;) {
        /* "##[" starts a workflow command anywhere in a CI log. It can occur only inside a string.
         */
        size_t plain = strcspn(at, "#\x7F");
        text_add_bytes(out, at, plain);
        at += plain;
        if (*at == '\x7F' || starts_with(at, "#["))
            text_addf(out, "\\u%04x", (unsigned)*at++);
        else if (*at)
            text_add_bytes(out, at++, 1);
    }
    text_add(out, "\n");
}
