#include "probes/weights/sample.h"

#include "os/host.h"
#include "probes/weights/zeros.h"
#include "tensor/scales.h"

/* All of most norms and biases. */
#define TENSOR_START_BYTES (4 * PAGE_BYTES)
/* The disk is given this many places at once. */
#define BATCH 32
#define MOST_HOLES 4096

struct sample {
    struct scan *scan;
    double limit;
    size_t pages;
    struct extent *zeros; /* holes, and pages of zeros */
    size_t zero_count;
};

static bool has_time(const struct sample *sample)
{
    return os_now() < sample->limit && scan_goes_on(sample->scan);
}

static struct extent start_of_tensor(const struct sample *sample, size_t index)
{
    const struct model_tensor *tensor = &sample->scan->tensors[index];
    return (struct extent){tensor->offset,
                           tensor->offset + lesser(tensor->bytes, TENSOR_START_BYTES)};
}

static struct extent spread_page(const struct sample *sample, size_t index)
{
    struct extent data = sample->scan->data;
    uint64_t place = data.start + (data.end - data.start) * (2 * index + 1) / (2 * sample->pages);
    place -= place % PAGE_BYTES;
    return (struct extent){greater(place, data.start), lesser(place + PAGE_BYTES, data.end)};
}

static void take(struct sample *sample, struct extent place)
{
    if (scan_check(sample->scan, place) && place.end - place.start >= PAGE_BYTES &&
        leading_zeros(sample->scan->chunk, PAGE_BYTES) == PAGE_BYTES)
        sample->zeros[sample->zero_count++] =
            (struct extent){place.start, place.start + PAGE_BYTES};
}

/* Each batch sweeps the whole file, so that what has been read is even whenever time runs out. */
static bool take_all(struct sample *sample, size_t count,
                     struct extent (*place_of)(const struct sample *, size_t))
{
    size_t batches = (count + BATCH - 1) / BATCH;
    for (size_t batch = 0; batch < batches; batch++) {
        if (!has_time(sample))
            return false;
        for (size_t i = batch; i < count; i += batches) {
            struct extent place = place_of(sample, i);
            os_prefetch(&sample->scan->file,
                        (struct extent){place.start, place.end + SCALE_WORD_BYTES - 1});
        }
        for (size_t i = batch; i < count; i += batches) {
            if (os_now() >= sample->limit)
                return false;
            take(sample, place_of(sample, i));
        }
    }
    return true;
}

static void add_holes(struct sample *sample)
{
    struct extent data = sample->scan->data;
    struct extent hole = {.end = data.start};
    for (size_t i = 0; i < MOST_HOLES && has_time(sample); i++) {
        hole = os_next_hole(&sample->scan->file, hole.end);
        if (hole.start >= data.end)
            return;
        sample->zeros[sample->zero_count++] =
            (struct extent){hole.start, lesser(hole.end, data.end)};
    }
}

/* How far zeros go on from `edge`, within `room`. It leaps ever further and then bisects, so it
 * always stops at a true end of zeros, but may have passed over weights. */
static uint64_t reach(const struct sample *sample, uint64_t edge, uint64_t room, bool is_forward)
{
    struct scan *scan = sample->scan;
    bool has_met_weights = false;
    uint64_t known = 0;
    while (known < room && has_time(sample)) {
        uint64_t left = room - known;
        uint64_t leap = has_met_weights ? left / 2 : lesser(known, left - 1);
        uint64_t distance = known + leap / PAGE_BYTES * PAGE_BYTES;
        size_t length = lesser(PAGE_BYTES, room - distance);
        uint64_t start = is_forward ? edge + distance : edge - distance - length;
        if (!scan_read(scan, (struct extent){start, start + length}, scan->chunk))
            break;
        size_t zeros = (is_forward ? leading_zeros : trailing_zeros)(scan->chunk, length);
        if (zeros < length) {
            room = distance + zeros;
            has_met_weights = true;
        }
        if (zeros == length || distance == known)
            known = distance + zeros;
    }
    return known;
}

/* A hole comes before the pages in it. */
static int last_first(const void *first, const void *second)
{
    const struct extent *a = first;
    const struct extent *b = second;
    if (a->end != b->end)
        return a->end > b->end ? -1 : 1;
    return (a->start > b->start) - (a->start < b->start);
}

/* From the end, where a download that stopped has left its zeros. */
static bool follow_zeros(struct sample *sample)
{
    struct scan *scan = sample->scan;
    qsort(sample->zeros, sample->zero_count, sizeof *sample->zeros, last_first);
    uint64_t followed = scan->data.end;
    for (size_t i = 0; i < sample->zero_count; i++) {
        struct extent run = sample->zeros[i];
        if (run.end > followed)
            continue;
        run.end += reach(sample, run.end, followed - run.end, true);
        run.start -= reach(sample, run.start, run.start - scan->data.start, false);
        if (!has_time(sample))
            return false;
        zeros_examine(scan, run);
        followed = run.start;
    }
    return true;
}

bool sample_file(struct scan *scan, size_t pages, double limit, double *spare_seconds)
{
    AUTO_FREE struct extent *zeros =
        must_alloc(1 + scan->count + pages + MOST_HOLES, sizeof *zeros);
    struct sample sample = {.scan = scan, .limit = limit, .pages = pages, .zeros = zeros};
    struct extent data = scan->data;
    scan->is_exact = false;
    os_expect_reads(&scan->file, false);
    take(&sample, (struct extent){data.end - lesser(PAGE_BYTES, data.end - data.start), data.end});
    bool took_all =
        take_all(&sample, scan->count, start_of_tensor) && take_all(&sample, pages, spread_page);
    sample.limit = os_now() + *spare_seconds;
    add_holes(&sample);
    bool followed_all = follow_zeros(&sample);
    *spare_seconds = sample.limit - os_now();
    return took_all && followed_all;
}
