/* The formats of a report. Each is made from the report alone. */
#pragma once

#include "base/json.h"

struct style {
    bool colour;
    bool utf8;
    bool verbose;
    unsigned width; /* in columns */
};

/* For text that is set into another format. */
#define FULL_STYLE ((struct style){.utf8 = true, .verbose = true, .width = 100})
#define BRIEF_STYLE ((struct style){.utf8 = true, .width = 100})

struct report_format {
    const char *name;
    const char *extension; /* null for one that is only printed */
    void (*render)(struct text *out, const json_t *report, const struct style *style);
};

/* Each gives null if there is no such format. */
const struct report_format *format_named(const char *name);
const struct report_format *format_for_file(const char *path);

/* Separated by spaces. The caller frees them. */
char *format_names(void);
char *format_extensions(void);

void render_text(struct text *out, const json_t *report, const struct style *style);
void render_json(struct text *out, const json_t *report, const struct style *style);
void render_markdown(struct text *out, const json_t *report, const struct style *style);
void render_junit(struct text *out, const json_t *report, const struct style *style);
void render_github(struct text *out, const json_t *report, const struct style *style);
void render_prometheus(struct text *out, const json_t *report, const struct style *style);
void render_line(struct text *out, const json_t *report, const struct style *style);

/* One finding in a few lines of text, with its first cause and the fix for that. */
void render_lone_finding(struct text *out, const json_t *report, const json_t *finding,
                         const struct style *style);

/* The result of `doctor diff` (compare/comparison.h), for people. */
void render_diff_text(struct text *out, const json_t *comparison, const struct style *style);
void render_diff_markdown(struct text *out, const json_t *comparison, const struct style *style);
