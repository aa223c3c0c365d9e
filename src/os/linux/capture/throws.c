/* C++ exceptions. Every throw is noted and passed on, because healthy drivers throw and catch. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#include "crash/cxx_abi.h"
#include "os/linux/capture/internal.h"

/* More than one, since a handler may throw and catch while it deals with the exception that
 * matters. */
#define REMEMBERED 4

struct cxx_runtime {
    void (*throw_exception)(void *object, void *type_info, void (*destroy)(void *));
    const void *(*current_exception_type)(void);
};

static _Thread_local struct thrown recent[REMEMBERED];
static _Thread_local size_t throw_count;
static _Thread_local struct cxx_runtime runtime;

static bool find_runtime_in(void *scope)
{
    runtime.throw_exception = dlsym(scope, "__cxa_throw");
    runtime.current_exception_type = dlsym(scope, "__cxa_current_exception_type");
    return runtime.throw_exception != NULL;
}

/* The handle stays open: the runtime must outlive the note that refers to it. */
static bool find_runtime_of(const char *loaded_library)
{
    void *library = loaded_library ? dlopen(loaded_library, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    return library && find_runtime_in(library);
}

/* In the dynamic linker's order. The global scope is usually empty here, because the runtime
 * arrives with a local dlopen() of the driver. */
static bool find_runtime(const void *caller)
{
    Dl_info module;
    return find_runtime_in(RTLD_NEXT) ||
           (dladdr(caller, &module) && find_runtime_of(module.dli_fname)) ||
           find_runtime_of("libstdc++.so.6") || find_runtime_of("libc++abi.so.1");
}

_Noreturn void __cxa_throw(void *object, void *type_info, void (*destroy)(void *));

INTERPOSED void __cxa_throw(void *object, void *type_info, void (*destroy)(void *))
{
    struct thrown *thrown = &recent[throw_count++ % REMEMBERED];
    thrown->type_info = type_info;
    stack_of_caller(&thrown->stack);
    snprintf(thrown->type, sizeof thrown->type, "%s", cxx_type_name(type_info));
    snprintf(thrown->message, sizeof thrown->message, "%s",
             cxx_exception_message(object, type_info));
    if (find_runtime(__builtin_return_address(0)))
        runtime.throw_exception(object, type_info, destroy);
    abort();
}

const struct thrown *exception_in_flight(void)
{
    if (!runtime.current_exception_type)
        return NULL;
    const void *type_info = runtime.current_exception_type();
    for (size_t age = 1; type_info && age <= REMEMBERED && age <= throw_count; age++) {
        const struct thrown *thrown = &recent[(throw_count - age) % REMEMBERED];
        if (thrown->type_info == type_info)
            return thrown;
    }
    return NULL;
}
