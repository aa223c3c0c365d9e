#include "probes/app/contents.h"

#include "formats/pe.h"

#define MOST_NAMES 4096
#define LONGEST_SEARCH ((size_t)256 << 20)

bool pe_read_contents(const char *path, struct contents *contents)
{
    AUTO_PE struct pe_file pe = {0};
    if (pe_open(path, &pe))
        return pe.has_signature;
    for (size_t i = 0, count = pe_export_count(&pe);
         i < count && i <= UINT16_MAX && contents->functions.count < MOST_NAMES; i++) {
        const char *name = pe_export_at(&pe, i).name;
        if (name && starts_with(name, "ggml_"))
            strings_add(&contents->functions, name);
    }
    AUTO_PE_IMPORTS struct pe_imports imports = pe_read_imports(&pe);
    for (size_t i = 0; i < imports.count; i++)
        strings_add(&contents->needed, imports.items[i].dll);
    for (size_t i = 0; i < pe.section_count; i++)
        if (same(pe.sections[i].name, ".rdata"))
            contents->constants = pe.sections[i].contents;
    if (contents->constants.length > LONGEST_SEARCH)
        contents->constants.length = LONGEST_SEARCH;
    contents->file = pe.file;
    pe.file = (struct mapped_file){0};
    return true;
}
