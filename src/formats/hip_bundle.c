#include "formats/gpu_code.h"

#include <zstd.h>

#define BUNDLE_MAGIC "__CLANG_OFFLOAD_BUNDLE__"
#define COMPRESSED_MAGIC "CCOB"
#define METHOD_ZSTD 1
#define ENTRY_HEADER_SIZE 24
#define LONGEST_ID 256
#define MOST_TARGETS 256
/* Enough for the table at the start of a bundle. */
#define TABLE_BYTES 16384

/* An id is KIND-TRIPLE-TARGET, and the triple has three parts or four. */
static bool add_target(struct span id, json_t *targets)
{
    if (!id.bytes || id.length > LONGEST_ID)
        return false;
    AUTO_FREE char *text = must_copy_bytes(id.bytes, id.length);
    if (starts_with(text, "host-"))
        return true;
    const char *dash = strstr(text, "-gfx");
    if (!dash && !contains(text, "spirv"))
        return false;
    const char *name = dash ? dash + 1 : "amdgcnspirv";
    if (!find_by(targets, "target", name)) {
        json_t *target = json_object();
        set_string(target, "target", name);
        json_array_append_new(targets, target);
    }
    return json_array_size(targets) < MOST_TARGETS;
}

/* Returns the size of the whole bundle, or 0. An entry is an offset, a size and a counted id. */
static uint64_t read_table(struct span bundle, json_t *targets)
{
    if (!span_starts_with(bundle, BUNDLE_MAGIC))
        return 0;
    uint64_t count = span_number(bundle, strlen(BUNDLE_MAGIC), 8);
    uint64_t at = strlen(BUNDLE_MAGIC) + 8;
    uint64_t size = 0;
    for (uint64_t i = 0; i < count; i++) {
        struct span id = span_part(bundle, at + ENTRY_HEADER_SIZE, span_number(bundle, at + 16, 8));
        uint64_t end = span_number(bundle, at, 8) + span_number(bundle, at + 8, 8);
        if (!add_target(id, targets))
            return 0;
        size = end > size ? end : size;
        at += ENTRY_HEADER_SIZE + id.length;
    }
    return size > at ? size : at;
}

static struct span decompress_start(struct span frame, char buffer[TABLE_BYTES])
{
    ZSTD_DStream *stream = ZSTD_createDStream();
    ZSTD_inBuffer input = {frame.bytes, frame.length, 0};
    ZSTD_outBuffer output = {buffer, TABLE_BYTES, 0};
    bool failed = !stream || ZSTD_isError(ZSTD_decompressStream(stream, &output, &input));
    ZSTD_freeDStream(stream);
    return (struct span){buffer, failed ? 0 : output.pos};
}

/* The header's size depends on its version, and the first version does not give the bundle's. */
static uint64_t read_compressed(struct span bundle, json_t *targets)
{
    static const size_t header_sizes[] = {[1] = 20, [2] = 24, [3] = 32};
    uint64_t version = span_number(bundle, 4, 2);
    if (version < 1 || version >= COUNT_OF(header_sizes) ||
        span_number(bundle, 6, 2) != METHOD_ZSTD)
        return 0;
    struct span frame = span_from(bundle, header_sizes[version]);
    char table[TABLE_BYTES];
    if (!frame.length || !read_table(decompress_start(frame, table), targets))
        return 0;
    if (version > 1)
        return span_number(bundle, 8, version == 2 ? 4 : 8);
    size_t size = ZSTD_findFrameCompressedSize(frame.bytes, frame.length);
    return ZSTD_isError(size) ? 0 : header_sizes[version] + size;
}

bool hip_read_targets(struct span section, json_t *targets)
{
    while ((section = span_after_padding(section)).length) {
        uint64_t size = span_starts_with(section, COMPRESSED_MAGIC)
                            ? read_compressed(section, targets)
                            : read_table(section, targets);
        if (!size)
            return false;
        section = span_from(section, size);
    }
    return section.bytes;
}
