#include "crash/windows/thrown.h"

#include <string.h>

#include "crash/windows/debug_help.h"

#define MOST_BASES 32
#define MOST_MEMBER_BYTES 128
#define SHORTEST_GUESS 4
#define TYPE_NAME_OFFSET 16

/* MinGW's headers, measured from the _Unwind_Exception in their midst. */
#define MINGW_TYPE_BEFORE 80
#define MINGW_OBJECT_AFTER 64
#define MINGW_DEPENDENT_MARK 1

/* MSVC's description of one type that can catch the object. Addresses are relative to a module. */
struct catchable_type {
    uint32_t properties, descriptor;
    int32_t member_offset, base_table_offset, offset_in_base_table;
    uint32_t size;
};

static bool is_text(const char *bytes)
{
    for (const char *at = bytes; *at; at++)
        if ((unsigned char)*at < ' ' && !strchr("\t\r\n", *at))
            return false;
    return strlen(bytes) >= SHORTEST_GUESS &&
           MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, bytes, -1, NULL, 0);
}

/* The text behind a member that is a char *, a std::string or a pointer to one. A pointer into a
 * module is followed no further, since it is most likely to a table of functions. */
static char *text_behind(const struct debuggee *debuggee, uint64_t member)
{
    uint64_t target = debuggee_word(debuggee, member);
    uint64_t further = debuggee_word(debuggee, target);
    char *text = debuggee_string(debuggee, further);
    if (text && is_text(text) && !debuggee_module_at(debuggee, further))
        return text;
    bool is_pointer = text != NULL;
    free(text);
    text = is_pointer ? NULL : debuggee_string(debuggee, target);
    if (text && is_text(text))
        return text;
    free(text);
    return NULL;
}

static uint32_t read_half(const struct debuggee *debuggee, uint64_t address)
{
    uint32_t half = 0;
    return debuggee_read(debuggee, address, &half, sizeof half) ? half : 0;
}

static uint64_t locate_base(const struct debuggee *debuggee, uint64_t object,
                            const struct catchable_type *type)
{
    if (type->base_table_offset >= 0) {
        object += (uint64_t)type->base_table_offset;
        uint64_t entry = debuggee_word(debuggee, object) + (uint64_t)type->offset_in_base_table;
        object += (uint64_t)(int32_t)read_half(debuggee, entry);
    }
    return object + (uint64_t)type->member_offset;
}

/* MSVC's std::string holds up to 15 characters itself. */
static char *read_msvc_string(const struct debuggee *debuggee, uint64_t object)
{
    bool is_inside = debuggee_word(debuggee, object + 24) < 16;
    return debuggee_string(debuggee, is_inside ? object : debuggee_word(debuggee, object));
}

/* std::exception keeps its text after its table pointer. A class that overrides what(), as
 * sycl::exception does, leaves that null and has a member for it. */
static char *read_msvc_what(const struct debuggee *debuggee, uint64_t object, uint64_t base,
                            uint32_t size)
{
    char *text = debuggee_string(debuggee, debuggee_word(debuggee, base + 8));
    for (uint32_t at = 8; !text && at + 8 <= size && at < MOST_MEMBER_BYTES; at += 8) {
        uint64_t member = object + at;
        bool is_short_string = at + 32 <= size && debuggee_word(debuggee, member + 24) == 15;
        text = is_short_string ? read_msvc_string(debuggee, member) : text_behind(debuggee, member);
    }
    return text;
}

static void describe_msvc(json_t *exception, const struct debuggee *debuggee, uint64_t object,
                          uint64_t throw_info, uint64_t module)
{
    uint64_t list = module + read_half(debuggee, throw_info + 12);
    uint32_t count = read_half(debuggee, list);
    uint32_t size = 0;
    AUTO_FREE char *message = NULL;
    for (uint64_t i = 0; i < count && i < MOST_BASES && !message; i++) {
        struct catchable_type type;
        uint64_t address = module + read_half(debuggee, list + 4 + 4 * i);
        if (!debuggee_read(debuggee, address, &type, sizeof type))
            break;
        AUTO_FREE char *name =
            debuggee_string(debuggee, module + type.descriptor + TYPE_NAME_OFFSET);
        if (!name)
            break;
        if (i == 0) {
            AUTO_FREE char *readable = debug_help_type_name(name);
            set_string(exception, "type", readable);
            size = type.size;
        }
        uint64_t base = locate_base(debuggee, object, &type);
        if (same(name, ".?AVexception@std@@"))
            message = read_msvc_what(debuggee, object, base, size);
        else if (same(name, ".PEAD"))
            message = debuggee_string(debuggee, debuggee_word(debuggee, object));
        else if (starts_with(name, ".?AV?$basic_string@D"))
            message = read_msvc_string(debuggee, base);
    }
    set_string(exception, "message", message);
}

static void describe_mingw(json_t *exception, const struct debuggee *debuggee, uint64_t header)
{
    /* std::rethrow_exception() throws a stand-in, which has the object in the type's place. */
    if ((debuggee_word(debuggee, header) & 0xFF) == MINGW_DEPENDENT_MARK)
        header = debuggee_word(debuggee, header - MINGW_TYPE_BEFORE) - MINGW_OBJECT_AFTER;
    uint64_t type = debuggee_word(debuggee, header - MINGW_TYPE_BEFORE);
    uint64_t object = header + MINGW_OBJECT_AFTER;
    AUTO_FREE char *name = debuggee_string(debuggee, debuggee_word(debuggee, type + 8));
    if (!name)
        return;
    set_string(exception, "type", name + (*name == '*'));
    uint64_t first = debuggee_word(debuggee, object);
    bool is_polymorphic = debuggee_word(debuggee, first - 8) == type;
    AUTO_FREE char *message = NULL;
    if (same(name, "PKc") || starts_with(name, "NSt7__cxx1112basic_stringIc"))
        message = debuggee_string(debuggee, first);
    else if (starts_with(name, "St") && (ends_with(name, "_error") || contains(name, "_of_range")))
        message = debuggee_string(debuggee, debuggee_word(debuggee, object + 8));
    else if (is_polymorphic && !contains(name, "bad_") && !same(name, "St9exception"))
        message = text_behind(debuggee, object + 8);
    set_string(exception, "message", message);
}

void thrown_describe(json_t *exception, const struct debuggee *debuggee,
                     const EXCEPTION_RECORD *record)
{
    const ULONG_PTR *values = record->ExceptionInformation;
    if (record->ExceptionCode == MINGW_THROW && record->NumberParameters >= 1)
        describe_mingw(exception, debuggee, values[0]);
    else if (record->ExceptionCode == MSVC_THROW && record->NumberParameters >= 4 && values[2])
        describe_msvc(exception, debuggee, values[1], values[2], values[3]);
}
