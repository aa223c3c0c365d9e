#include "formats/sections.h"

#include <gelf.h>
#include <stdio.h>

/* Linked files have some dozens. */
#define MOST_SECTIONS 256

static bool add_sections(Elf *elf, struct sections *sections)
{
    struct span file = {sections->file.bytes, sections->file.length};
    size_t names = 0;
    if (gelf_getclass(elf) != ELFCLASS64 || elf_getshdrstrndx(elf, &names) != 0)
        return false;
    for (Elf_Scn *scn = NULL; (scn = elf_nextscn(elf, scn));) {
        GElf_Shdr header;
        const char *name =
            gelf_getshdr(scn, &header) ? elf_strptr(elf, names, header.sh_name) : NULL;
        if (!name || sections->count == MOST_SECTIONS)
            return false;
        if (header.sh_type == SHT_NOBITS)
            continue;
        struct section *section = &sections->items[sections->count++];
        snprintf(section->name, sizeof section->name, "%s", name);
        section->address = header.sh_flags & SHF_ALLOC ? header.sh_addr : 0;
        section->contents = span_part(file, header.sh_offset, header.sh_size);
        if (!section->contents.bytes)
            return false;
    }
    return true;
}

struct sections sections_open(const char *path)
{
    struct sections sections = {.file = os_map_file(path),
                                .items = must_alloc(MOST_SECTIONS, sizeof(struct section))};
    elf_version(EV_CURRENT);
    Elf *elf = sections.file.bytes ? elf_memory(sections.file.bytes, sections.file.length) : NULL;
    if (!elf || !add_sections(elf, &sections))
        sections.count = 0;
    elf_end(elf);
    return sections;
}

void sections_close(struct sections *sections)
{
    os_unmap_file(&sections->file);
    free(sections->items);
    *sections = (struct sections){0};
}

struct span sections_named(const struct sections *sections, const char *name)
{
    for (size_t i = 0; i < sections->count; i++)
        if (same(sections->items[i].name, name))
            return sections->items[i].contents;
    return (struct span){0};
}

struct span sections_at(const struct sections *sections, uint64_t address)
{
    for (size_t i = 0; i < sections->count; i++) {
        const struct section *section = &sections->items[i];
        if (section->address && address - section->address < section->contents.length)
            return span_from(section->contents, address - section->address);
    }
    return (struct span){0};
}

/* Packed relocations (RELR) leave each value in its place, so only RELA needs applying. */
void sections_relocate(struct sections *sections)
{
    struct span table = sections_named(sections, ".rela.dyn");
    for (Elf64_Rela entry; table.length >= sizeof entry; table = span_from(table, sizeof entry)) {
        memcpy(&entry, table.bytes, sizeof entry);
        if (entry.r_info != R_X86_64_RELATIVE && entry.r_info != R_AARCH64_RELATIVE)
            continue;
        struct span place = sections_at(sections, entry.r_offset);
        if (place.length >= sizeof entry.r_addend)
            memcpy((char *)place.bytes, &entry.r_addend, sizeof entry.r_addend);
    }
}
