/* Makes a worker describe its own death on its channel, without ptrace.
 *
 * Records are lines of JSON, which src/crash assembles in the parent:
 *   {"event":"crash", "thread", "kind", "signal"?, "address"?, "overflow"?, "status"?, "type"?,
 * "message"?}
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

/* Only on Linux. Call once, on the main thread, before any driver is loaded. */
void capture_begin(void);
