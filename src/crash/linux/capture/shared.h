/* The parts of crash capture that workers and the preloaded library (preload/) have in common. They
 * need only the C library. Unless it says otherwise, a function here is safe in a signal handler
 * and with a corrupt heap. */
#pragma once

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <ucontext.h>

#define MOST_FRAMES 96

/* Marks a function that takes the place of a system library's. For workers, exports.list must name
 * it too. */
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

/* Makes `record` the "frame" record of a code address (crash/crash.h). */
void record_frame(struct record *record, uintptr_t address);

#define LONGEST_BUILD_ID 32

struct module {
    uintptr_t address; /* the one sought */
    uintptr_t base;
    const char *path; /* empty for the program itself */
    char build_id[2 * LONGEST_BUILD_ID + 1];
};

struct module module_at(uintptr_t address);

/* Where a signal struck. */
struct fault_site {
    uintptr_t instruction;
    uintptr_t address; /* of a bad access */
    bool bad_access;
    bool jumped_wild; /* the instruction's address is not code */
    bool overflow;    /* the stack ran out */
};

bool signal_is_fatal(int number);
struct fault_site fault_site_of(int number, const siginfo_t *info, const ucontext_t *context);
void record_fault_site(struct record *record, const struct fault_site *site);
/* After a call through a bad pointer there is no frame to unwind, but the return address is known.
 * Changes the context to the last byte of that call. */
void context_undo_call(ucontext_t *context);

/* The definition of `name` that code at `caller` would have reached, were it not interposed; or
 * null. It stays loaded. Not for signal handlers. */
void *displaced_function(const char *name, const void *caller);

struct cxx_runtime {
    void (*throw_exception)(void *object, void *type_info, void (*destroy)(void *));
    const void *(*current_exception_type)(void);
};

/* The runtime that throws for code at `caller`. Its members are null if there is none. Not for
 * signal handlers. */
struct cxx_runtime cxx_runtime_of(const void *caller);

/* Copies as much of `text` as fits. */
void copy_cut(char *buffer, size_t size, const char *text);

/* Fills in all but the stack. Not for signal handlers. */
void thrown_describe(struct thrown *thrown, void *object, const void *type_info);

_Noreturn void __cxa_throw(void *object, void *type_info, void (*destroy)(void *));

/* Gives this thread a second stack, on which a handler can run after an overflow. Returns its
 * memory, or null. Not for signal handlers. */
void *thread_add_signal_stack(void);

/* Workers and the preloaded library each define the rest. */

/* False in doctor's main process, and in a process that only borrows another's memory or channel.
 */
bool capture_is_active(void);
void capture_deliver(const char *bytes, size_t length);
const char *capture_program_path(void);
/* Told when no thread could be made to run `function`. */
void capture_thread_failed(uintptr_t function, int cause);
