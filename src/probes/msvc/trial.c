/* Locking a mutex as a program from toolset 14.40 or later does. */
#include <stdint.h>

#include "linker/library.h"
#include "probes/msvc/runtime.h"
#include "worker/reply.h"

#define MUTEX_TRY 2
#define NO_THREAD (-1)

/* std::mutex on x86-64. Up to 14.37 the DLL expects a table of virtual functions to start `lock`.
 */
struct mutex {
    int32_t type;
    uint64_t lock[8];
    int32_t thread, count;
};

/* The copy of a DLL that wins now, or once the stale ones in the folder of `removed` are gone. */
static const json_t *winner(const json_t *dll, const json_t *removed)
{
    AUTO_FREE char *folder = folder_of(get_string(dll, "path"));
    AUTO_FREE char *cleared = folder_of(get_string(removed, "path"));
    return removed && has(dll, "next") && same(folder, cleared) ? get(dll, "next") : dll;
}

static json_t *start_trial(struct pool *pool, const json_t *dlls, const json_t *dll,
                           const json_t *removed)
{
    json_auto_t *request = json_object();
    append(request, "msvc_runtime", new_string(get_string(winner(dll, removed), "path")));
    FOR_EACH (other, dlls)
        if (starts_with(get_string(other, "name"), "vcruntime140"))
            append(request, "msvc_runtime", new_string(get_string(winner(other, removed), "path")));
    return worker_ask(worker_start(pool, NULL), request, "Visual C++ runtime");
}

void msvc_runtime_try(struct pool *pool, json_t *dlls)
{
    FOR_EACH (dll, dlls) {
        if (get_flag(dll, "locks"))
            set(dll, "trial", start_trial(pool, dlls, dll, NULL));
        if (get_flag(dll, "next.locks"))
            set(get(dll, "next"), "trial", start_trial(pool, dlls, dll, dll));
    }
}

void msvc_runtime_serve(const json_t *libraries)
{
    static struct mutex mutex = {.type = MUTEX_TRY, .thread = NO_THREAD};
    AUTO_STRINGS struct strings paths = strings_of(libraries);
    const char *path = string_of(json_array_get(libraries, 0));
    AUTO_FREE char *folder = folder_of(path);
    AUTO_FREE char *error = NULL;
    reply_step("load", path);
    void *library = library_link(&paths, folder, &error);
    int (*lock)(struct mutex *) = library ? library_symbol(library, "_Mtx_lock") : NULL;
    if (!lock) {
        reply_set("load_error", new_string(error ? error : "it does not export _Mtx_lock"));
        return;
    }
    reply_step("lock", path);
    reply_set("locked", json_boolean(lock(&mutex) == 0));
}
