#include "probes/weights/weights.h"

#include "os/host.h"
#include "probes/weights/checksum.h"
#include "probes/weights/sample.h"
#include "probes/weights/stream.h"
#include "tensor/scales.h"

/* For following runs of zeros to their ends, which few sound models need. */
#define SPARE_SECONDS 2.0

/* For the whole model. */
struct allowance {
    size_t pages;
    double seconds, spare_seconds;
};

static json_t *note_checksum(struct scan *scan)
{
    struct named_checksum checksum = checksum_in_name(scan->path);
    if (!*checksum.digits)
        return NULL;
    json_t *entry = append(scan->facts, "checksums", json_object());
    set_string(entry, "file", scan->path);
    set_string(entry, "expected", checksum.digits);
    set_flag(entry, "is_declared", checksum.is_declared);
    return entry;
}

static void read_whole_file(struct scan *scan, json_t *checksum)
{
    struct os_sha256 *hash = checksum ? os_sha256_begin() : NULL;
    bool is_whole = stream_file(scan, hash, 0);
    if (!hash)
        return;
    uint8_t digest[SHA256_BYTES];
    os_sha256_finish(hash, digest);
    AUTO_TEXT struct text digits = {0};
    for (size_t i = 0; i < sizeof digest && is_whole; i++)
        text_addf(&digits, "%02x", digest[i]);
    set_string(checksum, "actual", text_view(&digits));
}

static void sample_share(struct scan *scan, struct allowance *allowance)
{
    double share = (double)(scan->data.end - scan->data.start) / (double)scan->model_bytes;
    share = share < 1 ? share : 1;
    /* A small file still needs a few reads. */
    double limit = os_now() + allowance->seconds * (share + 1 / (double)scan->files) / 2;
    size_t pages = (size_t)((double)allowance->pages * share) + 1;
    bool is_done = scan->model_bytes <= allowance->pages * PAGE_BYTES
                       ? stream_file(scan, NULL, limit)
                       : sample_file(scan, pages, limit, &allowance->spare_seconds);
    if (!is_done && scan_goes_on(scan))
        set_flag(scan->facts, "out_of_time", true);
}

static void scan_file(struct scan *scan, struct allowance *allowance)
{
    scan->is_unreadable = false;
    scan->data = (struct extent){0};
    if (scan->count)
        scan->data =
            (struct extent){scan->tensors->offset, end_of(&scan->tensors[scan->count - 1])};
    json_t *checksum = note_checksum(scan);
    if (!scan_goes_on(scan))
        return;
    if (!os_open_large_file(scan->path, &scan->file)) {
        set_integer(scan_note(scan, "unreadable"), "byte", 0);
        return;
    }
    if (scan->file.size < scan->data.end)
        set_integer(scan_note(scan, "unreadable"), "byte", (long long)scan->file.size);
    else if (allowance)
        sample_share(scan, allowance);
    else
        read_whole_file(scan, checksum);
    os_close_large_file(&scan->file);
}

/* Without an allowance it reads all. */
static json_t *scan_model(const struct model_header *header, struct allowance *allowance,
                          const struct pool_settings *settings)
{
    double started = os_now();
    AUTO_FREE char *chunk = must_alloc(CHUNK_BYTES + SCALE_WORD_BYTES, 1);
    AUTO_FREE struct tensor_state *states = must_alloc(header->count, sizeof *states);
    struct scan scan = {
        .settings = settings, .facts = json_object(), .files = header->paths.count, .chunk = chunk};
    for (size_t i = 0; i < header->count; i++)
        scan.model_bytes += header->tensors[i].bytes;
    for (size_t file = 0, first = 0; file < scan.files; file++, first += scan.count) {
        scan.path = header->paths.items[file];
        scan.tensors = header->tensors + first;
        scan.states = states + first;
        scan.count = 0;
        while (first + scan.count < header->count && scan.tensors[scan.count].file == file)
            scan.count++;
        scan_file(&scan, allowance);
    }
    long long tensors_read = 0;
    for (size_t i = 0; i < header->count; i++)
        tensors_read += states[i].was_read || !header->tensors[i].bytes;
    set_integer(scan.facts, "bytes", (long long)scan.model_bytes);
    set_integer(scan.facts, "bytes_read", (long long)scan.bytes_read);
    set_integer(scan.facts, "tensors", (long long)header->count);
    set_integer(scan.facts, "tensors_read", tensors_read);
    set(scan.facts, "seconds", json_real(os_now() - started));
    return scan.facts;
}

json_t *weights_sample(const struct model_header *header, bool is_quick,
                       const struct pool_settings *settings)
{
    struct allowance allowance = is_quick ? (struct allowance){1024, 1, SPARE_SECONDS}
                                          : (struct allowance){8192, 3, SPARE_SECONDS};
    return scan_model(header, &allowance, settings);
}

json_t *weights_read_all(const struct model_header *header, const struct pool_settings *settings)
{
    return scan_model(header, NULL, settings);
}
