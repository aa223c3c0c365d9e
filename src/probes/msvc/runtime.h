/* The Visual C++ runtime: the copies of its DLLs that the app would get, or without an app the
 * system's msvcp140.dll.
 *
 * `facts.msvc_runtime` is an array of
 *   name        as it is imported, in small letters
 *   path, version?   of the copy that wins
 *   place       "system", "before" it in the search (as the program's folder is), or "after" it
 *   locks?      whether it is msvcp140.dll, under that name or one that a wheel has given it
 *   toolset?    {version, path, inferred?}: the newest among the modules that import it. An
 *               inferred one is the least that fits the module's imports.
 *   newer_part? {path, version}: the newest part of the runtime in its folder, if of a later
 * release next?       {path, version}: the copy that would win without this one, if that is newer
 *   trial?, next.trial?   the run (worker/pool.h) in which that copy locked a mutex that was
 *               initialised as a constant. It dies in the step "lock", or its result has `locked`
 *               or `load_error`.
 * Wine's stand-ins for these DLLs are left out. */
#pragma once

#include "worker/pool.h"

/* From files alone. `app` is `facts.app`, or null. Returns null if there is no such DLL. */
json_t *msvc_runtime_inspect(const json_t *app);

/* Starts the trials, which are over when the pool is. Accepts null. */
void msvc_runtime_try(struct pool *pool, json_t *dlls);

/* In a worker: links the libraries, and locks a mutex with the first of them. */
void msvc_runtime_serve(const json_t *libraries);
