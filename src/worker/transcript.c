#include "worker/transcript.h"

#include <string.h>

#include "base/utf8.h"
#include "crash/crash.h"

#define KEPT_OUTPUT_BYTES ((size_t)8192)
#define LONGEST_RECORD ((size_t)1 << 20)
#define MOST_RECORD_BYTES ((size_t)16 << 20)

void transcript_begin(struct transcript *transcript, json_t *run)
{
    json_decref(transcript->run);
    transcript->run = json_incref(run);
    if (!transcript->crash_notes)
        transcript->crash_notes = json_object();
    transcript->answered = false;
    transcript->excess = NULL;
    transcript->record_bytes = 0;
    transcript->output_bytes = 0;
    text_release(&transcript->output_tail);
    set(run, "result", json_object());
}

static bool apply_record(struct transcript *transcript, const json_t *record)
{
    json_t *result = get(transcript->run, "result");
    json_t *value = get(record, "value");
    if (string_is(record, "event", "done"))
        transcript->answered = true;
    else if (string_is(record, "event", "step") && json_is_object(value))
        set(transcript->run, "last", json_incref(value));
    else if (string_is(record, "event", "set") && value)
        set(result, get_string(record, "key"), json_incref(value));
    else if (string_is(record, "event", "append") && value)
        append(result, get_string(record, "key"), json_incref(value));
    else
        return crash_note(transcript->crash_notes, record) && string_is(record, "event", "crash");
    return true;
}

static bool apply_line(struct transcript *transcript)
{
    AUTO_FREE char *line =
        utf8_repair(text_view(&transcript->partial_line), transcript->partial_line.length);
    text_release(&transcript->partial_line);
    AUTO_FREE char *excess =
        *line == '{' ? json_excess(line, strlen(line), MOST_JSON_VALUES) : NULL;
    if (excess)
        transcript->excess = "a worker sent a record that is nested too deeply";
    json_auto_t *record = *line == '{' && !excess ? json_loads(line, 0, NULL) : NULL;
    return record && apply_record(transcript, record);
}

/* A record that was dropped may have told of a failure, so nothing after it counts. */
bool transcript_add_records(struct transcript *transcript, const char *bytes, size_t length)
{
    transcript->record_bytes += length;
    if (transcript->record_bytes > MOST_RECORD_BYTES)
        transcript->excess = "a worker sent more than 16 MiB";
    bool progress = false;
    for (const char *end = bytes + length; bytes < end && !transcript->excess;) {
        const char *newline = memchr(bytes, '\n', (size_t)(end - bytes));
        text_add_bytes(&transcript->partial_line, bytes,
                       (size_t)((newline ? newline : end) - bytes));
        if (transcript->partial_line.length > LONGEST_RECORD)
            transcript->excess = "a worker sent a record of more than 1 MiB";
        if (!newline || transcript->excess)
            break;
        progress |= apply_line(transcript);
        bytes = newline + 1;
    }
    return progress;
}

void transcript_add_output(struct transcript *transcript, const char *bytes, size_t length)
{
    transcript->output_bytes += length;
    text_add_bytes(&transcript->output_tail, bytes, length);
    if (transcript->output_tail.length > KEPT_OUTPUT_BYTES)
        text_drop_front(&transcript->output_tail,
                        transcript->output_tail.length - KEPT_OUTPUT_BYTES);
}

void transcript_store_output(struct transcript *transcript)
{
    if (!transcript->output_bytes)
        return;
    AUTO_FREE char *output =
        utf8_repair(text_view(&transcript->output_tail), transcript->output_tail.length);
    /* The rest of a line that was cut may be a secret, without the name that would tell so. */
    const char *newline = strchr(output, '\n');
    const char *gap = newline && newline[1] ? newline : strchr(output, ' ');
    bool was_cut = transcript->output_bytes > transcript->output_tail.length;
    set_string(transcript->run, "output", was_cut && gap ? gap + 1 : output);
    set_integer(transcript->run, "output_bytes", (long long)transcript->output_bytes);
}

void transcript_release(struct transcript *transcript)
{
    json_decref(transcript->run);
    json_decref(transcript->crash_notes);
    text_release(&transcript->partial_line);
    text_release(&transcript->output_tail);
    *transcript = (struct transcript){0};
}
