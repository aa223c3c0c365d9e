#include "probes/whisper/source.h"

#include <string.h>

#include "os/files.h"
#include "probes/load/load.h"

/* The library asks for each number, token and name by itself, and for each tensor whole. */
#define WINDOW_BYTES 4096

static struct source {
    struct large_file file;
    uint64_t position, window_start;
    size_t window_length;
    bool is_dry, has_ended, was_stopped;
    char window[WINDOW_BYTES];
} source;

static size_t read_little(void *bytes, size_t length)
{
    if (source.position + length > source.window_start + source.window_length) {
        source.window_start = source.position;
        source.window_length =
            os_read_large_file(&source.file, source.position, source.window, WINDOW_BYTES);
    }
    size_t offset = source.position - source.window_start;
    length = length < source.window_length - offset ? length : source.window_length - offset;
    memcpy(bytes, source.window + offset, length);
    return length;
}

static size_t read_much(void *bytes, size_t length)
{
    if (source.is_dry)
        return length;
    source.was_stopped =
        !load_show_progress((float)source.position / (float)source.file.size, NULL);
    return source.was_stopped ? 0
                              : os_read_large_file(&source.file, source.position, bytes, length);
}

static size_t read_on(void *unused, void *bytes, size_t length)
{
    (void)unused;
    size_t count =
        source.has_ended ? 0 : (length <= WINDOW_BYTES ? read_little : read_much)(bytes, length);
    source.position += count;
    source.has_ended |= count < length;
    /* The library does not look at the count. */
    if (count < length && length <= WINDOW_BYTES)
        memset(bytes, 0, length);
    return count;
}

static bool is_at_end(void *unused)
{
    (void)unused;
    return source.has_ended;
}

static void close_source(void *unused)
{
    (void)unused;
    if (source.file.size)
        os_close_large_file(&source.file);
}

struct whisper_loader *whisper_open_source(const json_t *order, bool is_dry)
{
    static struct whisper_loader loader = {NULL, read_on, is_at_end, close_source};
    source = (struct source){.is_dry = is_dry};
    source.has_ended = !os_open_large_file(get_string(order, "model"), &source.file);
    return &loader;
}

bool whisper_source_was_stopped(void)
{
    return source.was_stopped;
}
