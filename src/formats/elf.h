/* What the dynamic linker reads from an ELF file. */
#pragma once

#include "base/text.h"

struct elf_links {
    bool is_native;                 /* built for the processor and word size of this program */
    char *soname, *rpath, *runpath; /* each may be null */
    struct strings needed;
};

/* Returns null, or why the file cannot be read as ELF. */
const char *elf_read_links(const char *path, struct elf_links *links_ret);

void elf_links_release(struct elf_links *links);
#define AUTO_ELF_LINKS __attribute__((cleanup(elf_links_release)))
