/* This library's entry in LD_PRELOAD. A program may hand its environment to a process that outlives
 * the library's file, as sbatch, at and tmux do. So the entry is taken out as the program starts,
 * and put back only for the moment in which it starts another (exec.c). */
#include <link.h>
#include <string.h>

#include "preload/preload.h"

/* Any program with cgo exports this. */
extern const char _cgo_topofstack[] __attribute__((weak));

void preload_list_remove_library(char *list)
{
    size_t length = strlen(library_path());
    for (char *at = list; length && (at = strstr(at, library_path()));) {
        char *after = at + length;
        if (*after && !strchr(": ", *after)) {
            at = after;
            continue;
        }
        if (*after)
            after++;
        else if (at > list)
            at--;
        memmove(at, after, strlen(after) + 1);
    }
}

static int find_go_note(struct dl_phdr_info *program, size_t size, void *found)
{
    (void)size;
    static const char go_build_id[] = {4, 0, 0, 0, 'G', 'o', 0, 0}; /* its type and name */
    for (size_t i = 0; i < program->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &program->dlpi_phdr[i];
        const char *notes = (const char *)(program->dlpi_addr + segment->p_vaddr);
        *(bool *)found |= segment->p_type == PT_NOTE &&
                          memmem(notes, segment->p_memsz, go_build_id, sizeof go_build_id);
    }
    return 1;
}

/* Go starts programs without the C library, so they inherit only what its environment holds. */
static bool is_go_program(void)
{
    bool found = _cgo_topofstack != NULL;
    dl_iterate_phdr(find_go_note, &found);
    return found;
}

/* The original text stays whole, because sanitizers read it in /proc/self/environ. */
void environment_begin(char **environment)
{
    static char shortened[LONGEST_PRELOAD_LIST];
    if (!environment || is_go_program())
        return;
    for (char **entry = environment; *entry; entry++) {
        if (strncmp(*entry, PRELOAD_VARIABLE, strlen(PRELOAD_VARIABLE)) != 0 ||
            strlen(*entry) >= sizeof shortened)
            continue;
        copy_cut(shortened, sizeof shortened, *entry);
        preload_list_remove_library(shortened + strlen(PRELOAD_VARIABLE));
        *entry = shortened;
        for (; !shortened[strlen(PRELOAD_VARIABLE)] && *entry; entry++)
            entry[0] = entry[1];
        return;
    }
}
