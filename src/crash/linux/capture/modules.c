/* Naming the module of an address from memory alone. */
#include <link.h>
#include <string.h>

#include "crash/linux/capture/shared.h"

static size_t aligned(size_t size, size_t alignment)
{
    return (size + alignment - 1) & ~(alignment - 1);
}

static void read_build_id(const char *notes, const ElfW(Phdr) * segment, struct module *module)
{
    size_t alignment = segment->p_align == 8 ? 8 : 4;
    for (size_t at = 0; at + sizeof(ElfW(Nhdr)) <= segment->p_memsz;) {
        const ElfW(Nhdr) *note = (const void *)(notes + at);
        size_t value = aligned(at + sizeof *note + note->n_namesz, alignment);
        at = aligned(value + note->n_descsz, alignment);
        if (value + note->n_descsz > segment->p_memsz || note->n_type != NT_GNU_BUILD_ID ||
            note->n_namesz != 4 || memcmp(note + 1, "GNU", 4) != 0)
            continue;
        for (size_t i = 0; i < note->n_descsz && i < LONGEST_BUILD_ID; i++) {
            unsigned char byte = (unsigned char)notes[value + i];
            module->build_id[2 * i] = "0123456789abcdef"[byte >> 4];
            module->build_id[2 * i + 1] = "0123456789abcdef"[byte & 15];
        }
    }
}

static int match_module(struct dl_phdr_info *info, size_t size, void *sought)
{
    (void)size;
    struct module *module = sought;
    bool inside = false;
    for (size_t i = 0; i < info->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &info->dlpi_phdr[i];
        inside |= segment->p_type == PT_LOAD &&
                  module->address - (info->dlpi_addr + segment->p_vaddr) < segment->p_memsz;
    }
    if (!inside)
        return 0;
    module->base = info->dlpi_addr;
    module->path = info->dlpi_name;
    for (size_t i = 0; i < info->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &info->dlpi_phdr[i];
        if (segment->p_type == PT_NOTE)
            read_build_id((const char *)(info->dlpi_addr + segment->p_vaddr), segment, module);
    }
    return 1;
}

struct module module_at(uintptr_t address)
{
    struct module module = {.address = address, .path = "[no module]"};
    dl_iterate_phdr(match_module, &module);
    return module;
}

void record_frame(struct record *record, uintptr_t address)
{
    struct module module = module_at(address);
    record_begin(record, "frame");
    record_address(record, "offset", address - module.base);
    if (*module.build_id)
        record_string(record, "build_id", module.build_id);
    if (!*module.path)
        record_true(record, "own");
    record_string(record, "module", *module.path ? module.path : capture_program_path());
}
