/* What the Model line says of the scan of the weights. */
#include "render/text_parts.h"

#define MOST_BLANKS_SHOWN 2

static void add_extent(struct text *line, const json_t *scan)
{
    long long tensors = get_integer(scan, "tensors");
    if (get_integer(scan, "bytes_read") >= get_integer(scan, "bytes")) {
        text_add(line, "read all of the weights");
        return;
    }
    text_addf(line, "read %s of the weights, from ", size_at(scan, "bytes_read").text);
    if (get_integer(scan, "tensors_read") == tensors)
        text_add(line, "every tensor");
    else
        text_addf(line, "%lld of %lld tensors", get_integer(scan, "tensors_read"), tensors);
    if (get_flag(scan, "out_of_time"))
        text_add(line, ", until time ran out");
}

static void add_checksums(struct text *line, const json_t *scan, long long files)
{
    long long matching = 0;
    FOR_EACH (checksum, get(scan, "checksums")) {
        if (has(checksum, "actual") &&
            !string_is(checksum, "actual", get_string(checksum, "expected"))) {
            text_add(line, "; the SHA-256 does not match");
            return;
        }
        matching += has(checksum, "actual");
    }
    if (matching)
        text_add(line, "; the SHA-256 matches");
    if (matching && matching < files)
        text_addf(line, " for %lld of %lld files", matching, files);
}

static void add_blanks(struct page *page, const json_t *scan)
{
    AUTO_TEXT struct text names = {0};
    FOR_EACH (name, get(scan, "blank"))
        if (name_index < MOST_BLANKS_SHOWN)
            text_add_item(&names, ", ", "%s", string_of(name));
    if (names.length)
        page_paragraph(page, OVERVIEW_COLUMN, "all zeros, perhaps by design: %s%s",
                       text_view(&names),
                       get_count(scan, "blank") > MOST_BLANKS_SHOWN ? " and more" : "");
}

void text_model_weights(struct page *page, const json_t *report)
{
    const json_t *model = get(report, "facts.model");
    bool is_full = has(model, "scan");
    const json_t *scan = get(model, is_full ? "scan" : "sample");
    if (!get_integer(scan, "bytes_read"))
        return;
    AUTO_TEXT struct text line = {0};
    add_extent(&line, scan);
    text_add(&line, find_by(get(report, "findings"), "id", "model-weights-damaged")
                        ? ": they are damaged"
                        : ": no damage found");
    add_checksums(&line, scan, get_integer(model, "files"));
    bool is_part = get_integer(scan, "bytes_read") < get_integer(scan, "bytes");
    if (!is_full && (is_part || has(scan, "checksums")))
        text_addf(&line, " (--level full %s%s%s)", is_part ? "reads all" : "",
                  is_part && has(scan, "checksums") ? " and " : "",
                  has(scan, "checksums") ? "checks the SHA-256" : "");
    page_paragraph(page, OVERVIEW_COLUMN, "%s", text_view(&line));
    add_blanks(page, scan);
}
