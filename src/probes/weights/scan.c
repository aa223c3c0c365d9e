#include "probes/weights/scan.h"

#include <string.h>

#include "probes/weights/roles.h"
#include "tensor/scales.h"

size_t scan_tensor_at(const struct scan *scan, uint64_t offset)
{
    size_t low = 0;
    for (size_t high = scan->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (end_of(&scan->tensors[middle]) > offset)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

bool scan_goes_on(struct scan *scan)
{
    const char *reason = reason_to_stop(scan->settings);
    set_string(scan->facts, "stopped", reason);
    if (scan->settings->show_progress) {
        AUTO_FREE char *activity =
            format("reading the weights: %s of %s", size_text(scan->bytes_read).text,
                   size_text(scan->model_bytes).text);
        scan->settings->show_progress(activity);
    }
    return !reason && !scan->is_unreadable;
}

json_t *scan_note(struct scan *scan, const char *list)
{
    if (get_count(scan->facts, list) >= MOST_LISTED)
        return NULL;
    json_t *entry = append(scan->facts, list, json_object());
    set_string(entry, "file", scan->path);
    return entry;
}

bool scan_read(struct scan *scan, struct extent extent, char *bytes)
{
    for (uint64_t at = extent.start; at < extent.end && !scan->is_unreadable;) {
        size_t got =
            os_read_large_file(&scan->file, at, bytes + (at - extent.start), extent.end - at);
        at += got;
        scan->is_unreadable = !got;
        if (!got)
            set_integer(scan_note(scan, "unreadable"), "byte", (long long)at);
    }
    return !scan->is_unreadable;
}

/* `part` is what `chunk`, which starts at `chunk_start`, has of the tensor. */
static void check_numbers(struct scan *scan, size_t index, struct extent part, uint64_t chunk_start)
{
    const struct model_tensor *tensor = &scan->tensors[index];
    struct scale_layout layout;
    if (scan->states[index].is_non_finite || tensor_is_packed(tensor) ||
        !scale_layout_of(tensor->type, &layout))
        return;
    size_t step = layout.block_bytes;
    uint64_t word = tensor->offset + layout.word_offset;
    if (word < part.start)
        word += (part.start - word + step - 1) / step * step;
    if (word >= part.end)
        return;
    size_t blocks = (part.end - word + step - 1) / step;
    size_t block = scales_first_non_finite(&layout, scan->chunk + (word - chunk_start), blocks,
                                           !tensor_is_weights(tensor));
    if (block == blocks)
        return;
    scan->states[index].is_non_finite = true;
    set_integer(scan->facts, "non_finite_tensors",
                get_integer(scan->facts, "non_finite_tensors") + 1);
    json_t *entry = scan_note(scan, "non_finite");
    set_string(entry, "tensor", tensor->name);
    set_string(entry, "type", tensor->type);
    set_flag(entry, "is_scale", layout.holds != VALUES);
    set_integer(entry, "byte", (long long)(word + block * step - layout.word_offset));
}

static void visit(struct scan *scan, struct extent extent, bool is_in_chunk)
{
    for (size_t i = scan_tensor_at(scan, extent.start);
         i < scan->count && scan->tensors[i].offset < extent.end; i++) {
        struct extent part = {greater(extent.start, scan->tensors[i].offset),
                              lesser(extent.end, end_of(&scan->tensors[i]))};
        scan->states[i].was_read = true;
        scan->bytes_read += part.end - part.start;
        if (is_in_chunk)
            check_numbers(scan, i, part, extent.start);
    }
}

bool scan_check(struct scan *scan, struct extent extent)
{
    struct extent with_last_word = {extent.start,
                                    lesser(extent.end + SCALE_WORD_BYTES - 1, scan->file.size)};
    if (!scan_read(scan, with_last_word, scan->chunk))
        return false;
    visit(scan, extent, true);
    return true;
}

void scan_skip(struct scan *scan, struct extent hole)
{
    visit(scan, hole, false);
}

static const char zeros[64];

size_t leading_zeros(const char *bytes, size_t length)
{
    size_t count = 0;
    while (count + sizeof zeros <= length && !memcmp(bytes + count, zeros, sizeof zeros))
        count += sizeof zeros;
    while (count < length && !bytes[count])
        count++;
    return count;
}

size_t trailing_zeros(const char *bytes, size_t length)
{
    size_t left = length;
    while (left >= sizeof zeros && !memcmp(bytes + left - sizeof zeros, zeros, sizeof zeros))
        left -= sizeof zeros;
    while (left && !bytes[left - 1])
        left--;
    return length - left;
}
