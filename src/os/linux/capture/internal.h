/* What the parts of crash capture share. Unless it says otherwise, a function here is safe in a
 * signal handler and with a corrupt heap. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MOST_FRAMES 96

/* Marks a function that takes the place of a system library's; exports.list must name it too. */
#define INTERPOSED __attribute__((visibility("default"), used))

struct stack {
    uintptr_t addresses[MOST_FRAMES];
    size_t count;
};

struct thrown {
    const void *type_info;
    char type[256]; /* mangled */
    char message[1024];
    struct stack stack;
};

/* One line of JSON. Values that do not fit are cut. */
struct record {
    char bytes[4096];
    size_t length;
};

void record_begin(struct record *record, const char *event);
void record_string(struct record *record, const char *key, const char *value);
void record_integer(struct record *record, const char *key, long value);
void record_address(struct record *record, const char *key, uintptr_t value);
void record_true(struct record *record, const char *key);
void record_send(struct record *record);

/* The stack of the caller of the function that calls this. */
void stack_of_caller(struct stack *stack_ret);
/* Sends the interrupted stack frame by frame, so that a fault while unwinding loses only the rest.
 * `jumped_wild` says that the interrupted address is not code. */
void stack_send_interrupted(void *signal_context, bool jumped_wild);
void stack_send(const struct stack *stack);
/* Whether `address` is so close to the interrupted stack pointer that the stack must have run out.
 */
bool stack_ran_out(void *signal_context, uintptr_t address);

/* False in the main process, and in any process that a driver forks. */
bool capture_is_active(void);
/* Returns to the first thread that calls it; later ones wait for the process to end. */
void capture_claim_death(void);
/* Completes and sends a "crash" record if this thread is handling an exception. */
bool capture_send_exception(struct record *crash);

/* The exception that this thread is handling, or null. */
const struct thrown *exception_in_flight(void);

/* Gives this thread a second stack, on which a handler can run after an overflow. Returns its
 * memory, or null. Not for signal handlers. */
void *thread_add_signal_stack(void);
/* Looks up what the thread wrappers forward to. Not for signal handlers. */
void threads_prepare(void);

/* Catches the calls of exit() that libc makes itself, as err() does. Not for signal handlers. */
void exits_begin(void);
