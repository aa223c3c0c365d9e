/* C++ exceptions. The last few of each thread are kept, because a program may catch one, clean up,
 * and only then give up. */
#include <errno.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "crash/cxx_abi.h"
#include "preload/preload.h"

#define LANES 64
#define REMEMBERED 4
#define SITES 256
/* A walk costs as much as the throw. A place that throws all the time is noted without its callers.
 */
#define WALKS_PER_SITE_AND_SECOND 16

struct throw_note {
    struct thrown thrown;
    unsigned long order; /* counts from 1 */
    long time, thread;
};

/* Not thread-local: that would come out of every thread's stack, and be lost with the thread. */
static struct throw_note lanes[LANES][REMEMBERED];
static atomic_uint lanes_given;
static atomic_ulong throw_count;
static unsigned long count_at_fork;

static struct cxx_runtime global_runtime;

static _Thread_local struct {
    struct throw_note *lane;
    size_t count;
    long id;
    const void *caller; /* whose runtime this is */
    struct cxx_runtime runtime;
} own;

const void *__cxa_current_exception_type(void) __attribute__((weak));

/* Done now where it can be, since dlsym() waits for any thread that is inside dlopen(). */
void throws_begin(void)
{
    if (__cxa_current_exception_type)
        global_runtime =
            (struct cxx_runtime){dlsym(RTLD_NEXT, "__cxa_throw"), __cxa_current_exception_type};
}

void throws_forget(void)
{
    count_at_fork = throw_count;
    own.lane = NULL;
}

bool throws_seen(void)
{
    return throw_count > count_at_fork;
}

static bool may_walk_from(const void *caller, long now)
{
    static atomic_ulong budgets[SITES]; /* the second, and below it the walks made in it */
    atomic_ulong *budget = &budgets[(uintptr_t)caller % (SITES - 5)];
    unsigned long fresh = (unsigned long)(now / 1000) * (WALKS_PER_SITE_AND_SECOND + 1);
    unsigned long spent = *budget < fresh ? fresh : *budget;
    if (spent - fresh >= WALKS_PER_SITE_AND_SECOND)
        return false;
    *budget = spent + 1;
    return true;
}

static void note_throw(void *object, const void *type_info, const void *caller)
{
    if (!own.lane) {
        own.lane = lanes[lanes_given++ % LANES];
        own.id = syscall(SYS_gettid);
    }
    struct throw_note *note = &own.lane[own.count++ % REMEMBERED];
    thrown_describe(&note->thrown, object, type_info);
    note->thread = own.id;
    note->time = milliseconds_now();
    if (may_walk_from(caller, note->time)) {
        struct walk walk;
        walk_stack(&walk, NULL, NULL);
        note->thrown.stack = walk.stack;
    } else {
        note->thrown.stack.addresses[0] = (uintptr_t)caller - 1;
        note->thrown.stack.count = 1;
    }
    note->order = ++throw_count;
}

static void choose_runtime(const void *caller)
{
    if (global_runtime.throw_exception)
        own.runtime = global_runtime;
    else if (!own.caller || (own.caller != caller && module_at((uintptr_t)own.caller).base !=
                                                         module_at((uintptr_t)caller).base))
        own.runtime = cxx_runtime_of(caller);
    own.caller = caller;
}

INTERPOSED void __cxa_throw(void *object, void *type_info, void (*destroy)(void *))
{
    int cause = errno;
    fault_forget(); /* a handler may recover by throwing */
    if (journal)
        note_throw(object, type_info, __builtin_return_address(0));
    choose_runtime(__builtin_return_address(0));
    errno = cause;
    if (own.runtime.throw_exception)
        own.runtime.throw_exception(object, type_info, destroy);
    abort();
}

/* Of this type and thread, where these are not 0. */
static const struct throw_note *latest(const void *type_info, long thread)
{
    const struct throw_note *found = NULL;
    for (size_t lane = 0; lane < LANES && lane < lanes_given; lane++)
        for (const struct throw_note *note = lanes[lane]; note < lanes[lane] + REMEMBERED; note++)
            if (note->order > (found ? found->order : count_at_fork) &&
                (!type_info || note->thrown.type_info == type_info) &&
                (!thread || note->thread == thread))
                found = note;
    return found;
}

void throws_send(struct record *scratch)
{
    const struct cxx_runtime *runtime = own.caller ? &own.runtime : &global_runtime;
    const void *in_hand =
        runtime->current_exception_type ? runtime->current_exception_type() : NULL;
    /* One that is in hand may have been thrown on another thread, and passed on by a future. */
    const struct throw_note *note = in_hand ? latest(in_hand, syscall(SYS_gettid)) : NULL;
    if (!note)
        note = latest(in_hand, 0);
    if (!note && !in_hand)
        return;
    record_begin(scratch, "exception");
    if (in_hand)
        record_true(scratch, "handling");
    record_string(scratch, "type", note ? note->thrown.type : cxx_type_name(in_hand));
    if (note) {
        record_integer(scratch, "thrower", note->thread);
        record_integer(scratch, "age_ms", milliseconds_now() - note->time);
        record_string(scratch, "message", note->thrown.message);
    }
    record_send(scratch);
    if (note)
        stack_send_with(scratch, &note->thrown.stack);
}
