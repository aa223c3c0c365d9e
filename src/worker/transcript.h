/* The parent's reading of what one worker sends. None of it is trusted, and all of it is bounded.
 */
#pragma once

#include "base/json.h"

struct transcript {
    json_t *run;         /* of the latest request; see worker/pool.h */
    json_t *crash_notes; /* see crash/crash.h */
    bool answered;
    const char *excess; /* null, or the limit that was passed; then it is never answered */
    struct text partial_line;
    size_t record_bytes;
    struct text output_tail;
    uint64_t output_bytes;
};

/* Starts on a new request, whose records go into `run`. */
void transcript_begin(struct transcript *transcript, json_t *run);

/* Takes bytes from the channel. Returns whether they held progress, which is any record but those
 * of a stack. */
bool transcript_add_records(struct transcript *transcript, const char *bytes, size_t length);

/* Takes what the drivers printed, and keeps the end of it. */
void transcript_add_output(struct transcript *transcript, const char *bytes, size_t length);

/* Writes `output` and `output_bytes` into the run. */
void transcript_store_output(struct transcript *transcript);

void transcript_release(struct transcript *transcript);
