#include "probes/app/elf/target.h"

#include "formats/elf.h"
#include "formats/elf_symbols.h"
#include "probes/app/contents.h"

#define HASH_DIGITS 8

/* auditwheel gives the libraries of a Python package names such as libggml-684d824a.so.0. */
static bool is_renamed(const char *name, const char *stem)
{
    const char *rest = starts_with(name, "lib") && starts_with(name + strlen("lib"), stem)
                           ? name + strlen("lib") + strlen(stem)
                           : "";
    return *rest == '-' && strspn(rest + 1, "0123456789abcdef") == HASH_DIGITS &&
           starts_with(rest + 1 + HASH_DIGITS, ".so");
}

char *ggml_library_in(const char *folder, const char *stem)
{
    static const char *const endings[] = {".so.0", ".so.1", ".so"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        AUTO_FREE char *path = format("%s/lib%s%s", folder, stem, endings[i]);
        if (os_is_regular_file(path))
            return os_tidy_path(path);
    }
    AUTO_STRINGS struct strings names = ends_with(folder, ".libs") || ends_with(folder, ".libs/.")
                                            ? os_list_folder(folder)
                                            : (struct strings){0};
    FOR_EACH_STRING (name, names) {
        AUTO_FREE char *path = format("%s/%s", folder, name);
        if (is_renamed(name, stem))
            return os_tidy_path(path);
    }
    return NULL;
}

bool ggml_is_plugin(const char *path)
{
    AUTO_ELF_SYMBOLS struct elf_symbols *symbols = elf_symbols_read(path);
    return elf_exports(symbols, "ggml_backend_init");
}

void elf_read_contents(const char *path, struct contents *contents)
{
    AUTO_ELF_LINKS struct elf_links links = {0};
    elf_read_links(path, &links);
    FOR_EACH_STRING (name, links.needed)
        strings_add(&contents->needed, name);
    contents->file = os_map_file(path);
    contents->functions = elf_defined_names(&contents->file, "ggml_");
    contents->constants.bytes = elf_constants(&contents->file, &contents->constants.length);
}
