/* dlopen() takes one library, and searches doctor's own run path. So this writes a library that has
 * nothing but the dependencies and the run path that are wanted, and opens that. */
#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "linker/library.h"
#include "linker/linux/search_order.h"

#define FIXED_ENTRIES 8

extern const ElfW(Ehdr) __ehdr_start;

struct stub {
    ElfW(Ehdr) header;
    ElfW(Phdr) segments[3];
    ElfW(Sym) no_symbol;
    ElfW(Word) empty_hash[4];
    ElfW(Dyn) entries[]; /* followed by the names */
};

static ElfW(Dyn) name_entry(ElfW(Sxword) tag, struct text *names, const char *name)
{
    ElfW(Dyn) entry = {tag, {names->length}};
    text_add_bytes(names, name, strlen(name) + 1);
    return entry;
}

static void write_headers(struct stub *stub, size_t entries_size, size_t size)
{
    stub->header = (ElfW(Ehdr)){.e_type = ET_DYN,
                                .e_machine = __ehdr_start.e_machine,
                                .e_version = EV_CURRENT,
                                .e_phoff = offsetof(struct stub, segments),
                                .e_flags = __ehdr_start.e_flags,
                                .e_ehsize = sizeof stub->header,
                                .e_phentsize = sizeof stub->segments[0],
                                .e_phnum = COUNT_OF(stub->segments)};
    memcpy(stub->header.e_ident, __ehdr_start.e_ident, EI_NIDENT);
    stub->segments[0] = (ElfW(Phdr)){.p_type = PT_LOAD,
                                     .p_flags = PF_R | PF_W,
                                     .p_filesz = size,
                                     .p_memsz = size,
                                     .p_align = (size_t)getpagesize()};
    stub->segments[1] = (ElfW(Phdr)){.p_type = PT_DYNAMIC,
                                     .p_flags = PF_R | PF_W,
                                     .p_offset = sizeof *stub,
                                     .p_vaddr = sizeof *stub,
                                     .p_filesz = entries_size,
                                     .p_memsz = entries_size};
    /* Without this, the linker would take it to want an executable stack. */
    stub->segments[2] = (ElfW(Phdr)){.p_type = PT_GNU_STACK, .p_flags = PF_R | PF_W};
    stub->empty_hash[0] = stub->empty_hash[1] = 1;
}

static bool write_stub(int file, const struct strings *libraries, const char *run_path)
{
    size_t entries_size = (libraries->count + FIXED_ENTRIES) * sizeof(ElfW(Dyn));
    size_t names_at = sizeof(struct stub) + entries_size;
    AUTO_FREE struct stub *stub = must_alloc(1, names_at);
    AUTO_TEXT struct text names = {0};
    text_add_bytes(&names, "", 1);
    ElfW(Dyn) *entry = stub->entries;
    FOR_EACH_STRING (library, *libraries)
        *entry++ = name_entry(DT_NEEDED, &names, library);
    if (*run_path)
        *entry++ = name_entry(DT_RPATH, &names, run_path);
    *entry++ = (ElfW(Dyn)){DT_HASH, {offsetof(struct stub, empty_hash)}};
    *entry++ = (ElfW(Dyn)){DT_SYMTAB, {offsetof(struct stub, no_symbol)}};
    *entry++ = (ElfW(Dyn)){DT_SYMENT, {sizeof stub->no_symbol}};
    *entry++ = (ElfW(Dyn)){DT_STRTAB, {names_at}};
    *entry = (ElfW(Dyn)){DT_STRSZ, {names.length}};
    write_headers(stub, entries_size, names_at + names.length);
    return write(file, stub, names_at) == (ssize_t)names_at &&
           write(file, names.data, names.length) == (ssize_t)names.length;
}

void *library_link(const struct strings *libraries, const char *run_path, char **error_ret)
{
    /* It stays open, or a second stub would get its name and pass for the first. */
    int file = memfd_create("doctor-link", MFD_CLOEXEC);
    if (file < 0 || !write_stub(file, libraries, run_path)) {
        *error_ret = format("doctor cannot make a file in memory: %s", strerror(errno));
        return NULL;
    }
    AUTO_FREE char *path = format("/proc/self/fd/%d", file);
    void *library = dlopen(path, RTLD_LAZY | RTLD_GLOBAL);
    if (!library)
        *error_ret = must_copy(dlerror());
    return library;
}

char *inherited_run_path(const char *program)
{
    struct loaded_file file = {.path = (char *)program};
    elf_read_links(program, &file.links);
    json_auto_t *changes = json_pack("{sn}", "LD_LIBRARY_PATH");
    AUTO_STRINGS struct strings folders =
        search_listed_folders(&(struct search){.environment = changes, .program = &file});
    elf_links_release(&file.links);
    return strings_join(&folders, ":");
}
