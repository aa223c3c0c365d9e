/* Padding, pruning and initialisation know a model's shapes, and a lost part of a file does not. So
 * it is where a run of zeros starts and ends that counts, and not how long it is. A hole counts no
 * more than other zeros, since copying a sound file can make holes of its padding. */
#include "probes/weights/zeros.h"

#include <string.h>

#include "probes/weights/roles.h"
#include "tensor/scales.h"

/* Sound weights beside a run do not lengthen it by this much. */
#define CHANCE_ZEROS 32
#define LEAST_REMNANT 16
#define WINDOW_BYTES 256
#define KINDS_OF_A_SPAN 3
#define PROBES_OF_A_MATRIX 8

/* Whether these bytes look learnt: unlike masks and sparse matrices, nearly every word differs from
 * zero and from the one before. */
static bool is_dense(struct scan *scan, struct extent window)
{
    uint32_t words[WINDOW_BYTES / sizeof(uint32_t)];
    if (!scan_read(scan, window, (char *)words))
        return false;
    size_t count = (window.end - window.start) / sizeof *words;
    size_t plain = 0;
    for (size_t i = 0; i < count; i++)
        plain += !words[i] || (i && words[i] == words[i - 1]);
    return plain <= count / 8;
}

/* 0 for a tensor in which a row's end tells nothing. */
static uint64_t row_bytes_of(const struct model_tensor *tensor)
{
    struct scale_layout layout;
    if (!tensor->elements || !(scale_layout_of(tensor->type, &layout) || tensor_is_weights(tensor)))
        return 0;
    uint64_t rows = tensor->elements / tensor->row_length;
    return tensor->bytes % rows ? 0 : tensor->bytes / rows;
}

/* A row that has an edge of the run in it. */
struct cut_row {
    const struct model_tensor *tensor;
    struct extent row;
    uint64_t edge;
    bool is_start; /* of the run */
};

/* In a row of tiny weights a quantiser zeroes some blocks, and only the scale of the others. */
static bool has_remnant(struct scan *scan, const struct cut_row *cut)
{
    uint64_t remnant = cut->is_start ? cut->edge - cut->row.start : cut->row.end - cut->edge;
    struct scale_layout layout;
    if (!scale_layout_of(cut->tensor->type, &layout) || layout.holds == VALUES)
        return remnant >= LEAST_REMNANT;
    size_t step = layout.block_bytes;
    uint64_t of_cut_block = remnant % step;
    if (of_cut_block >= LEAST_REMNANT && step - of_cut_block >= LEAST_REMNANT)
        return true;
    uint64_t block = cut->is_start ? cut->edge - of_cut_block - step : cut->edge + of_cut_block;
    uint64_t place = block + layout.word_offset;
    char word[SCALE_WORD_BYTES];
    return remnant >= step && scan_read(scan, (struct extent){place, place + sizeof word}, word) &&
           !scale_is_zero(&layout, word);
}

/* Whether the run has dense weights on both sides, as far as the tensor goes, and the rows before
 * and after it have them where `lost` lies in its own row. That rules out patterns of columns. */
static bool is_amid_weights(struct scan *scan, const struct cut_row *cut, struct extent run,
                            struct extent lost)
{
    uint64_t start = cut->tensor->offset, end = end_of(cut->tensor);
    uint64_t row = cut->row.end - cut->row.start;
    uint64_t column = lost.start - cut->row.start, length = lost.end - lost.start;
    bool has_neighbour = false;
    if (run.start > start) {
        uint64_t rows_before = (run.start - start) / row;
        uint64_t place = start + (rows_before - 1) * row + column;
        has_neighbour = rows_before;
        if (!is_dense(scan, (struct extent){run.start - lesser(WINDOW_BYTES, run.start - start),
                                            run.start}) ||
            (rows_before && !is_dense(scan, (struct extent){place, place + length})))
            return false;
    }
    if (run.end < end) {
        uint64_t rows_after = (end - run.end) / row;
        uint64_t place = end - rows_after * row + column;
        has_neighbour |= rows_after > 0;
        if (!is_dense(scan, (struct extent){run.end, lesser(run.end + WINDOW_BYTES, end)}) ||
            (rows_after && !is_dense(scan, (struct extent){place, place + length})))
            return false;
    }
    return has_neighbour;
}

static bool tears_a_row(struct scan *scan, const struct model_tensor *tensor, struct extent run,
                        bool is_start)
{
    uint64_t edge = is_start ? run.start : run.end;
    uint64_t row = row_bytes_of(tensor);
    if (!row || edge <= tensor->offset || edge >= end_of(tensor))
        return false;
    uint64_t row_start = edge - (edge - tensor->offset) % row;
    const struct cut_row cut = {tensor, {row_start, row_start + row}, edge, is_start};
    struct extent lost = is_start
                             ? (struct extent){edge, lesser(edge + WINDOW_BYTES, cut.row.end)}
                             : (struct extent){greater(edge - WINDOW_BYTES, cut.row.start), edge};
    return lost.end - lost.start >= CHANCE_ZEROS && has_remnant(scan, &cut) &&
           is_amid_weights(scan, &cut, run, lost);
}

/* A sample finds the ends of a run by leaps, which can pass over weights. */
static bool is_blank(struct scan *scan, const struct model_tensor *tensor, struct extent run)
{
    if (tensor->offset < run.start || end_of(tensor) > run.end)
        return false;
    char bytes[WINDOW_BYTES];
    size_t length = lesser(sizeof bytes, tensor->bytes);
    for (uint64_t i = 0; i < PROBES_OF_A_MATRIX && !scan->is_exact; i++) {
        uint64_t place = tensor->offset + (tensor->bytes - length) * i / (PROBES_OF_A_MATRIX - 1);
        if (!scan_read(scan, (struct extent){place, place + length}, bytes) ||
            leading_zeros(bytes, length) < length)
            return false;
    }
    return true;
}

/* The plain matrices that lie wholly in a run. One of each kind counts, because a gate or a
 * projection may start as zeros in every layer. */
struct blanks {
    const struct model_tensor *kinds[KINDS_OF_A_SPAN], *vital;
    size_t count;
};

static struct blanks blanks_in(struct scan *scan, const struct model_tensor *first,
                               const struct model_tensor *last, struct extent run)
{
    struct blanks blanks = {0};
    for (const struct model_tensor *tensor = first; tensor <= last; tensor++) {
        bool is_new = blanks.count < KINDS_OF_A_SPAN;
        for (size_t i = 0; i < blanks.count; i++)
            is_new &= !tensors_are_alike(tensor, blanks.kinds[i]);
        bool is_vital = tensor_is_vital(tensor);
        if (!(is_new || is_vital) || !tensor_is_plain_matrix(tensor) ||
            !is_blank(scan, tensor, run))
            continue;
        if (is_new)
            blanks.kinds[blanks.count++] = tensor;
        if (is_vital)
            blanks.vital = tensor;
    }
    return blanks;
}

/* Null if sound weights could look like this. */
static const char *sign_of_damage(struct scan *scan, const struct model_tensor *first,
                                  const struct model_tensor *last, struct extent run,
                                  const struct model_tensor **tensor_ret)
{
    *tensor_ret = tears_a_row(scan, first, run, true)   ? first
                  : tears_a_row(scan, last, run, false) ? last
                                                        : NULL;
    if (*tensor_ret)
        return "torn";
    struct blanks blanks = blanks_in(scan, first, last, run);
    bool reaches_end = run.end == scan->data.end;
    if (run.start == scan->data.start && reaches_end &&
        (blanks.count || (scan->files == 1 && scan->is_exact)))
        return "all";
    if (blanks.count == KINDS_OF_A_SPAN &&
        (reaches_end || run.start > first->offset || run.end < end_of(last)))
        return "spans";
    if ((*tensor_ret = blanks.vital))
        return "vital";
    for (size_t i = 0; i < blanks.count && get_count(scan->facts, "blank") < MOST_LISTED; i++)
        append(scan->facts, "blank", new_string(blanks.kinds[i]->name));
    return NULL;
}

void zeros_examine(struct scan *scan, struct extent run)
{
    run = (struct extent){greater(run.start, scan->data.start), lesser(run.end, scan->data.end)};
    if (run.end < run.start + PAGE_BYTES)
        return;
    const struct model_tensor *first =
        &scan->tensors[scan_tensor_at(scan, run.start + CHANCE_ZEROS - 1)];
    const struct model_tensor *last = &scan->tensors[scan_tensor_at(scan, run.end - CHANCE_ZEROS)];
    /* The run may end in the gap that aligns a tensor. */
    last -= last > first && last->offset > run.end - CHANCE_ZEROS;
    const struct model_tensor *tensor = NULL;
    const char *sign = sign_of_damage(scan, first, last, run, &tensor);
    if (!sign)
        return;
    set_integer(scan->facts, "zero_runs", get_integer(scan->facts, "zero_runs") + 1);
    set_integer(scan->facts, "zero_bytes",
                get_integer(scan->facts, "zero_bytes") + (long long)(run.end - run.start));
    json_t *entry = scan_note(scan, "zeros");
    set_integer(entry, "start", (long long)run.start);
    set_integer(entry, "end", (long long)run.end);
    set_string(entry, "first_tensor", first->name);
    set_string(entry, "last_tensor", last->name);
    set_integer(entry, "tensors", last - first + 1);
    set_flag(entry, "reaches_end", run.end == scan->data.end);
    set_flag(entry, "has_hole", os_next_hole(&scan->file, run.start).start < run.end);
    set_string(entry, "sign", sign);
    set_string(entry, "tensor", tensor ? tensor->name : NULL);
}
