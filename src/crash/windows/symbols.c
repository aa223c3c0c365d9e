#include "crash/symbols.h"

#include "crash/cxx_abi.h"
#include "crash/windows/debug_help.h"
#include "formats/pe.h"

#define LONGEST_INSTRUCTION 15

/* The COFF symbol table, which MinGW leaves in files that are not stripped. */
#define SIGNATURE_POINTER 0x3c
#define TABLE_POINTER 12
#define TABLE_COUNT 16
#define SYMBOL_BYTES 18
#define SHORT_NAME_BYTES 8
#define TYPE_OF_FUNCTION 0x20

static char *coff_name(const struct pe_file *pe, uint32_t start)
{
    struct span file = {pe->file.bytes, pe->file.length};
    struct span header = span_from(file, span_u32(file, SIGNATURE_POINTER));
    uint64_t offset = span_u32(header, TABLE_POINTER);
    struct span table =
        span_part(file, offset, span_u32(header, TABLE_COUNT) * 1ULL * SYMBOL_BYTES);
    for (size_t at = 0; offset && at < table.length;) {
        struct span symbol = span_part(table, at, SYMBOL_BYTES);
        size_t section = span_u16(symbol, 12) - 1U;
        at += (1 + span_number(symbol, 17, 1)) * SYMBOL_BYTES;
        if (section >= pe->section_count || span_u16(symbol, 14) != TYPE_OF_FUNCTION ||
            pe->sections[section].address + span_u32(symbol, 8) != start)
            continue;
        if (span_u32(symbol, 0))
            return format("%.*s", SHORT_NAME_BYTES, symbol.bytes);
        const char *name = span_string(span_from(file, offset + table.length + span_u32(symbol, 4)),
                                       PE_LONGEST_NAME);
        return name ? must_copy(name) : NULL;
    }
    return NULL;
}

static char *export_name(const struct pe_file *pe, uint32_t start)
{
    for (size_t i = 0, count = pe_export_count(pe); i < count; i++) {
        struct pe_export exported = pe_export_at(pe, i);
        if (exported.name && exported.address == start)
            return must_copy(exported.name);
    }
    return NULL;
}

/* Only a name for the very start of the function counts. The nearest one is usually another's. */
static void name_from_file(json_t *frame, const struct pe_file *pe, uint32_t offset)
{
    uint32_t listed = pe_function_start(pe, offset);
    uint32_t start = listed ? listed : offset;
    AUTO_FREE char *exported = export_name(pe, start);
    AUTO_FREE char *own = exported ? NULL : coff_name(pe, start);
    const char *name = exported ? exported : own;
    if (!name)
        return;
    AUTO_FREE char *readable =
        *name == '?' ? debug_help_function_name(name) : cxx_demangle_symbol(name);
    set_string(frame, "function", readable);
}

static void name_frame(json_t *frame, bool with_code)
{
    AUTO_PE struct pe_file pe = {0};
    const char *module = get_string(frame, "module");
    if (!is_absolute_path(module) || pe_open(module, &pe))
        return;
    uint32_t offset = (uint32_t)strtoull(get_string(frame, "offset"), NULL, 16);
    AUTO_FREE char *build_id = pe_build_id(&pe);
    set_string(frame, "build_id", build_id);
    name_from_file(frame, &pe, offset);
    debug_help_name_frame(frame, module, offset);
    struct span code = pe_at(&pe, offset);
    AUTO_TEXT struct text hex = {0};
    for (size_t at = 0; with_code && at < code.length && at < LONGEST_INSTRUCTION; at++)
        text_addf(&hex, "%02x", (unsigned char)code.bytes[at]);
    set_string(frame, "code", text_view(&hex));
}

json_t *symbols_name_frames(const json_t *frames)
{
    json_t *named = frames ? json_deep_copy(frames) : json_array();
    FOR_EACH (frame, named)
        name_frame(frame, frame_index == 0);
    return named;
}

void symbols_release(void)
{
    debug_help_release();
}
