#include "crash/cxx_abi.h"

#include "base/text.h"

char *__cxa_demangle(const char *mangled, char *buffer, size_t *length, int *status);

struct type_info {
    const struct type_info *const *vtable;
    const char *name;
};

struct single_base_info {
    struct type_info self;
    const struct type_info *base;
};

struct many_bases_info {
    struct type_info self;
    unsigned flags, base_count;
    struct {
        const struct type_info *type;
        intptr_t offset_and_flags;
    } bases[];
};

enum {
    BASE_IS_VIRTUAL = 1,
    BASE_OFFSET_SHIFT = 8,
    WHAT_SLOT = 2, /* after the two destructors */
};

const char *cxx_type_name(const void *type_info)
{
    const char *name = ((const struct type_info *)type_info)->name;
    return name + (name[0] == '*'); /* the mark of a type with internal linkage */
}

/* A type_info is itself polymorphic, and its own type says which layout follows it. */
static bool has_layout(const struct type_info *type, const char *layout)
{
    return type->vtable[-1] && ends_with(type->vtable[-1]->name, layout);
}

static char *find_std_exception(char *object, const struct type_info *type)
{
    if (!object || same(cxx_type_name(type), "St9exception"))
        return object;
    if (has_layout(type, "__si_class_type_infoE"))
        return find_std_exception(object, ((const struct single_base_info *)type)->base);
    if (!has_layout(type, "__vmi_class_type_infoE"))
        return NULL;
    const struct many_bases_info *info = (const struct many_bases_info *)type;
    for (unsigned i = 0; i < info->base_count; i++) {
        intptr_t offset = info->bases[i].offset_and_flags >> BASE_OFFSET_SHIFT;
        if (info->bases[i].offset_and_flags & BASE_IS_VIRTUAL)
            offset = *(const intptr_t *)(*(char **)object + offset);
        char *found = find_std_exception(object + offset, info->bases[i].type);
        if (found)
            return found;
    }
    return NULL;
}

const char *cxx_exception_message(void *object, const void *type_info)
{
    const char *name = cxx_type_name(type_info);
    const char *message = NULL;
    if (same(name, "PKc") || starts_with(name, "NSt7__cxx1112basic_stringIc")) {
        message = *(const char **)object;
    } else {
        void *exception = find_std_exception(object, type_info);
        if (exception)
            message = (*(const char *(***)(void *))exception)[WHAT_SLOT](exception);
    }
    return message ? message : "";
}

char *cxx_demangle_type(const char *type)
{
    int status = 0;
    char *readable = __cxa_demangle(type, NULL, NULL, &status);
    return readable ? readable : must_copy(type);
}

char *cxx_demangle_symbol(const char *symbol)
{
    return starts_with(symbol, "_Z") ? cxx_demangle_type(symbol) : must_copy(symbol);
}
