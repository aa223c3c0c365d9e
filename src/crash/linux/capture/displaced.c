/* Finding the functions that ours stand in for, where these arrive with a local dlopen(). */
#include <dlfcn.h>
#include <string.h>

#include "crash/cxx_abi.h"
#include "crash/linux/capture/shared.h"

static void *open_if_loaded(const char *library)
{
    return *library ? dlopen(library, RTLD_LAZY | RTLD_NOLOAD) : NULL;
}

static void *function_seen_by(const char *library, const char *name)
{
    void *scope = open_if_loaded(library);
    if (!scope)
        return NULL;
    void *function = dlsym(scope, name);
    /* This handle stays open, since callers keep the function. */
    if (function)
        open_if_loaded(module_at((uintptr_t)function).path);
    dlclose(scope);
    return function;
}

/* In the dynamic linker's order. */
void *displaced_function(const char *name, const void *caller)
{
    void *global = dlsym(RTLD_NEXT, name);
    return global ? global : function_seen_by(module_at((uintptr_t)caller).path, name);
}

static void *runtime_function(const char *name, const void *caller)
{
    void *function = displaced_function(name, caller);
    if (!function)
        function = function_seen_by("libstdc++.so.6", name);
    return function ? function : function_seen_by("libc++abi.so.1", name);
}

struct cxx_runtime cxx_runtime_of(const void *caller)
{
    return (struct cxx_runtime){runtime_function("__cxa_throw", caller),
                                runtime_function("__cxa_current_exception_type", caller)};
}

void copy_cut(char *buffer, size_t size, const char *text)
{
    size_t length = strnlen(text, size - 1);
    memcpy(buffer, text, length);
    buffer[length] = '\0';
}

void thrown_describe(struct thrown *thrown, void *object, const void *type_info)
{
    thrown->type_info = type_info;
    copy_cut(thrown->type, sizeof thrown->type, cxx_type_name(type_info));
    copy_cut(thrown->message, sizeof thrown->message, cxx_exception_message(object, type_info));
}
