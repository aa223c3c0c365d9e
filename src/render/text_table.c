/* An op a row and a type a column. The types are written downwards, or 30 would not fit. */
#include "render/text_parts.h"

#include <string.h>

#include "base/apis.h"

#define INDENT 2
#define CELL_WIDTH 2

enum cell { RIGHT, FAILED, LEFT_OUT, PARTLY_UNSUPPORTED, UNSUPPORTED, CELL_COUNT };

static const struct {
    const char *sign;
    enum tone tone;
    const char *meaning, *meaning_with_fallback;
} legend[] = {
    [RIGHT] = {"+", TONE_GOOD, "right", NULL},
    [FAILED] = {"X", TONE_ERROR, "failed", NULL},
    [LEFT_OUT] = {"?", TONE_WARNING, "cases left out", NULL},
    [PARTLY_UNSUPPORTED] = {"~", TONE_GOOD, "right, but partly unsupported",
                            "right, but partly falls back to the CPU"},
    [UNSUPPORTED] = {"-", TONE_NOTE, "unsupported", "falls back to the CPU"},
};

struct table {
    json_t *ops;
    struct strings types;
    size_t first_column;
    bool has_shown[CELL_COUNT];
};

bool falls_back_to_cpu(const json_t *device)
{
    return string_is(device, "api", API_GGML) && !string_is(device, "backend", "cpu");
}

static enum cell cell_of(const json_t *counts)
{
    if (get_integer(counts, "failed"))
        return FAILED;
    if (get_integer(counts, "left_out"))
        return LEFT_OUT;
    if (!get_integer(counts, "passed"))
        return UNSUPPORTED;
    return get_integer(counts, "unsupported") ? PARTLY_UNSUPPORTED : RIGHT;
}

static void add_headings(struct page *page, const struct table *table, size_t first, size_t end)
{
    size_t height = 0;
    for (size_t i = first; i < end; i++)
        if (strlen(table->types.items[i]) > height)
            height = strlen(table->types.items[i]);
    for (size_t above = height; above > 0; above--) {
        for (size_t i = first; i < end; i++) {
            const char *type = table->types.items[i];
            if (strlen(type) < above)
                continue;
            page_pad(page, table->first_column + (i - first) * CELL_WIDTH, 0);
            page_add(page, "%c", type[strlen(type) - above]);
        }
        page_end_line(page);
    }
}

static void add_rows(struct page *page, struct table *table, size_t first, size_t end)
{
    FOR_EACH_MEMBER (op, row, table->ops) {
        page_add(page, "%*s%s", INDENT, "", op);
        for (size_t i = first; i < end; i++) {
            const json_t *counts = json_object_get(row, table->types.items[i]);
            if (!counts)
                continue;
            enum cell cell = cell_of(counts);
            table->has_shown[cell] = true;
            page_pad(page, table->first_column + (i - first) * CELL_WIDTH, 0);
            page_add_toned(page, legend[cell].tone, legend[cell].sign);
        }
        page_end_line(page);
    }
}

static void add_legend(struct page *page, const struct table *table, bool falls_back)
{
    AUTO_TEXT struct text line = {0};
    for (size_t i = 0; i < CELL_COUNT; i++)
        if (table->has_shown[i])
            text_add_item(&line, "; ", "%s %s", legend[i].sign,
                          falls_back && legend[i].meaning_with_fallback
                              ? legend[i].meaning_with_fallback
                              : legend[i].meaning);
    page_paragraph(page, INDENT, "(%s)", text_view(&line));
}

void text_table(struct page *page, const json_t *device)
{
    struct table table = {.ops = get(device, "ops")};
    if (!table.ops)
        return;
    FOR_EACH_MEMBER (op, row, table.ops) {
        size_t column = INDENT + strlen(op) + CELL_WIDTH;
        table.first_column = column > table.first_column ? column : table.first_column;
        FOR_EACH_MEMBER (type, counts, row)
            strings_add_unique(&table.types, type);
    }
    page_end_line(page);
    page_add_toned(page, TONE_STRONG, get_string(device, "id"));
    page_add(page, " by op and type");
    page_end_line(page);
    size_t width = page->style->width;
    size_t across =
        width > table.first_column + CELL_WIDTH ? (width - table.first_column) / CELL_WIDTH : 1;
    for (size_t first = 0; first < table.types.count; first += across) {
        size_t end = first + across < table.types.count ? first + across : table.types.count;
        add_headings(page, &table, first, end);
        add_rows(page, &table, first, end);
    }
    add_legend(page, &table, falls_back_to_cpu(device));
    strings_release(&table.types);
}
