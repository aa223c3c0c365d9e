/* The parts that work out the layout (app/app.h) of a Windows build. */
#pragma once

#include "linker/dll_closure.h"

/* A layout in the making, and the process that it describes. */
struct pe_draft {
    const json_t *target, *environment;
    json_t *layout;
    struct dll_closure *closure;
    struct dll *host, *base, *registry; /* each may be null */
    const char *plugin;                 /* the path of the one that is being loaded, or null */
};

json_t *pe_layout_make(const json_t *target, const json_t *environment);

/* Moves the closure's problems into the layout. `late` is for those that loading does not meet. */
void pe_take_problems(struct pe_draft *draft, bool late);

/* Notes the loaded files from index `first` on in `uses` and `shadows`. */
void pe_note_uses(struct pe_draft *draft, size_t first);

/* Adds `backends`, `linkage` and all else that says how ggml is in the process. */
void pe_add_backends(struct pe_draft *draft);

/* The folders that the process searches, once the app has put `library_path` on PATH. */
struct strings pe_search_folders(const struct pe_draft *draft, const char *library_path);

/* Follows all that the files from `first` on lead to after they are loaded. */
void pe_follow_later_loads(struct pe_draft *draft, size_t first);

/* Follows what the SYCL runtime opens by name, if it is among the files from `first` on. */
void pe_follow_sycl(struct pe_draft *draft, size_t first);

/* Adds a problem for each of ggml's files from `first` on that belongs to another build. */
void pe_find_shadowing(struct pe_draft *draft, size_t first);

/* Adds to the problem of a missing DLL where else it is installed. */
void pe_find_elsewhere(const struct pe_draft *draft, json_t *problem);
