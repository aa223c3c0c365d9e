/* A process as Windows' loader would build it, worked out from files alone, on any system.
 *
 * A problem is {kind, name, needed_by?, chain[]}, where `chain` has the paths that lead to
 * `needed_by`, which is its last. By kind, it also has:
 *   missing       searched[]
 *   architecture  path, processor, wanted, passed_over? (a flag: a later copy serves instead)
 *   damaged       path, reason
 *   symbol        library, path: that DLL does not export `name`, which is "#7" for an ordinal
 *
 * On Linux, what comes with Windows, a driver or the Visual C++ Redistributable cannot be looked
 * for. Unless the app has a copy, it is one of the `needs`: {name: origin} (base/dll_names.h). */
#pragma once

#include "base/json.h"
#include "formats/pe.h"

#define MOST_LOADED_DLLS 1024

struct dll {
    char *name, *path; /* the name is in lower case */
    struct pe_file pe;
    struct pe_imports imports; /* none for a system DLL, many of whose imports are optional */
    const struct dll *parent;  /* the first to need it */
    struct strings shadows;    /* the copies that come later in the search */
    bool is_system, is_damaged;
};

struct dll_closure {
    struct strings folders; /* to search (linker/dll_search.h); may be replaced between calls */
    uint16_t machine;       /* if 0, that of the first file */
    struct dll *files[MOST_LOADED_DLLS];
    size_t count;
    json_t *problems, *needs;
};

/* Takes over `folders`. */
struct dll_closure *dll_closure_new(struct strings folders, uint16_t machine);
void dll_closure_free(struct dll_closure **closure);
#define AUTO_DLL_CLOSURE __attribute__((cleanup(dll_closure_free)))

/* Follows the start of a program, or LoadLibrary() with a full path by `opener`, which may be null.
 * Returns the file, or null if it is absent or for another processor. */
struct dll *dll_closure_open(struct dll_closure *closure, const char *path,
                             const struct dll *opener);

/* Follows the delay imports of the files from index `first` on, and of those that they bring. */
void dll_closure_follow_delayed(struct dll_closure *closure, size_t first);

/* Unloads all but the first `count` files. */
void dll_closure_rewind(struct dll_closure *closure, size_t count);

/* The loaded file of this name, in any case, or null. */
struct dll *dll_closure_find(const struct dll_closure *closure, const char *name);

/* The paths of all that a file needs, directly or not, each after what it needs itself. */
struct strings dll_closure_needs_of(const struct dll_closure *closure, const struct dll *file);

/* Adds a problem and returns it. `needer` may be null. */
json_t *dll_closure_add_problem(struct dll_closure *closure, const char *kind, const char *name,
                                const struct dll *needer);

/* Whether the file imports this function from any DLL. */
bool dll_imports(const struct dll *file, const char *function);
