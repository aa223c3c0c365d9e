/* Turns a dying worker's records into the report's `crash` object.
 *
 * Records are lines of JSON:
 *   {"event":"crash", "thread", "kind", "signal"?, "address"?, "overflow"?, "status"?,
 *    "type"?, "message"?}
 *   {"event":"frame", "thread", "module", "offset", "build_id"?, "own"?}
 *   {"event":"stack-end", "thread"}
 *   {"event":"set", "key":"system_refused", "value":"thread" or "process"}, for worker/pool.h
 * A frame's offset is an address in its module's file: the faulting instruction, or the last byte
 * of a call.
 *
 * On Windows the parent writes them, as the worker's debugger. `signal` is the name of a status, or
 * SIGABRT for abort(); `code` is the status in hex and `fault` what was wrong, in words. As on
 * Linux, a fault or exception that escapes from the start of a DLL that doctor or ggml loads is the
 * worker's death, so the caller never sees error 1114 for it. */
#pragma once

#include "base/json.h"
#include "os/process.h"

/* Files a record in `notes`, an object that starts empty. False if it is not a crash record. */
bool crash_note(json_t *notes, const json_t *record);

/* Takes the stacks that are whole out of `notes`, unless the worker is dying. Returns a list of
 * their frames, not yet named, which the caller owns. */
json_t *crash_take_samples(json_t *notes);

/* Whether every one of `threads` has sent its whole stack. */
bool crash_has_stacks_of(const json_t *notes, const json_t *threads);

/* Sets `message` from what a "crash" record says about a bad access, if it says anything. */
void crash_describe_fault(json_t *crash, const json_t *record);

/* For a worker that ended unasked. `output` is the end of what it printed. */
json_t *crash_from_death(const json_t *notes, const struct child_end *end, const char *output);

/* For a worker that hung; `threads` comes from child_request_stacks(). */
json_t *crash_from_hang(const json_t *notes, const json_t *threads);
