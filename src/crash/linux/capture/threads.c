/* Gives each new thread a signal stack, so that it can report an overflow of its own. None of this
 * may use the heap: a thread's first malloc() or free() reserves an arena of 64 MiB for it. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "crash/linux/capture/shared.h"

#define SIGNAL_STACK_BYTES ((size_t)256 * 1024)
#define MOST_SPARE_STACKS 64
/* Under `ulimit -v`, signal stacks take at most one part in so many. Later threads go without. */
#define SHARES_OF_ADDRESS_SPACE 128

/* Some programs start threads for every computation, and mapping memory would double their cost. */
static void *_Atomic spare_stacks[MOST_SPARE_STACKS];
static atomic_size_t mapped_stacks;
static pthread_key_t signal_stack_key;

static void *map_stack(void)
{
    struct rlimit limit = {.rlim_cur = RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &limit);
    void *memory = MAP_FAILED;
    if (mapped_stacks++ <= limit.rlim_cur / SHARES_OF_ADDRESS_SPACE / SIGNAL_STACK_BYTES)
        memory = mmap(NULL, SIGNAL_STACK_BYTES, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory != MAP_FAILED)
        return memory;
    mapped_stacks--;
    return NULL;
}

static void *take_stack(void)
{
    for (size_t i = 0; i < MOST_SPARE_STACKS; i++) {
        void *spare = spare_stacks[i] ? atomic_exchange(&spare_stacks[i], NULL) : NULL;
        if (spare)
            return spare;
    }
    return map_stack();
}

static void give_stack_back(void *memory)
{
    for (size_t i = 0; i < MOST_SPARE_STACKS; i++) {
        void *none = NULL;
        if (atomic_compare_exchange_strong(&spare_stacks[i], &none, memory))
            return;
    }
    munmap(memory, SIGNAL_STACK_BYTES);
    mapped_stacks--;
}

/* Takes over `memory`. Returns it, or null if the thread has a signal stack already. */
static void *use_stack(void *memory)
{
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && stack.ss_flags & SS_DISABLE &&
        sigaltstack(&(stack_t){.ss_sp = memory, .ss_size = SIGNAL_STACK_BYTES}, NULL) == 0)
        return memory;
    give_stack_back(memory);
    return NULL;
}

void *thread_add_signal_stack(void)
{
    void *memory = take_stack();
    return memory ? use_stack(memory) : NULL;
}

static void remove_signal_stack(void *memory)
{
    if (sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL) == 0)
        give_stack_back(memory);
}

/* Early, because the values of all but the first 32 keys are kept on the heap. */
__attribute__((constructor)) static void create_key(void)
{
    pthread_key_create(&signal_stack_key, remove_signal_stack);
}

/* It travels to the new thread in that thread's signal stack. */
struct thread_start {
    void *(*function)(void *);
    void *argument;
};

static struct thread_start *start_within(char *stack)
{
    return (struct thread_start *)(void *)(stack + SIGNAL_STACK_BYTES) - 1;
}

static void *start_thread(void *stack)
{
    struct thread_start start = *start_within(stack);
    pthread_setspecific(signal_stack_key, use_stack(stack));
    return start.function(start.argument);
}

INTERPOSED int pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                              void *(*function)(void *), void *argument)
{
    static __typeof__(pthread_create) *real_pthread_create;
    if (!real_pthread_create)
        real_pthread_create = dlsym(RTLD_NEXT, "pthread_create");
    if (!capture_is_active())
        return real_pthread_create(thread, attributes, function, argument);
    void *stack = take_stack();
    if (stack)
        *start_within(stack) = (struct thread_start){function, argument};
    int cause = stack ? real_pthread_create(thread, attributes, start_thread, stack)
                      : real_pthread_create(thread, attributes, function, argument);
    if (cause && stack)
        give_stack_back(stack);
    if (cause)
        capture_thread_failed((uintptr_t)function, cause);
    return cause;
}
