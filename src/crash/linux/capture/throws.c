/* C++ exceptions. Every throw is noted and passed on, because healthy drivers throw and catch. */
#include <stdlib.h>

#include "crash/linux/capture/internal.h"

/* More than one, since a handler may throw and catch while it deals with the exception that
 * matters. */
#define REMEMBERED 4

static _Thread_local struct thrown recent[REMEMBERED];
static _Thread_local size_t throw_count;
static _Thread_local struct cxx_runtime runtime;

INTERPOSED void __cxa_throw(void *object, void *type_info, void (*destroy)(void *))
{
    struct thrown *thrown = &recent[throw_count++ % REMEMBERED];
    stack_of_caller(&thrown->stack);
    thrown_describe(thrown, object, type_info);
    runtime = cxx_runtime_of(__builtin_return_address(0));
    if (runtime.throw_exception)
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
