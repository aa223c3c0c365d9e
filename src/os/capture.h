/* Makes a worker describe its own death on its channel, without ptrace.
 *
 * Records are lines of JSON, which src/crash assembles in the parent:
 *   {"event":"crash", "thread", "kind", "signal"?, "address"?, "overflow"?, "status"?, "type"?,
 * "message"?}
 *   {"event":"frame", "thread", "module", "offset", "build_id"?, "own"?}
 *   {"event":"stack-end", "thread"}
 * A frame's offset is an address in its module's file: the faulting instruction, or the last byte
 * of a call. */
#pragma once

/* Call once, on the main thread, before any driver is loaded. */
void os_capture_begin(void);
