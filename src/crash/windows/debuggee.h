/* Another x86-64 process, seen from outside: its memory, its modules and its threads' stacks.
 * Nothing that is read from it is trusted. */
#pragma once

#include "base/json.h"
#include "os/windows/win32.h"

#define MOST_FRAMES 64

struct module {
    struct module *next;
    uint64_t base, size;
    char *path;
    IMAGE_DATA_DIRECTORY function_table;
    RUNTIME_FUNCTION *functions; /* a copy of that table, made at its first use */
};

struct debuggee {
    HANDLE process;
    struct module *modules; /* in the order of loading, so the program is first */
};

struct stack {
    size_t depth;
    struct {
        uint64_t pc, sp;
        bool interrupted; /* pc is the instruction itself, and not where a call returns to */
    } frames[MOST_FRAMES];
};

bool debuggee_read(const struct debuggee *debuggee, uint64_t address, void *bytes, size_t length);

/* Zero if it cannot be read. */
uint64_t debuggee_word(const struct debuggee *debuggee, uint64_t address);

/* At most a few thousand bytes of a C string, or null. The caller frees it. */
char *debuggee_string(const struct debuggee *debuggee, uint64_t address);

/* `file` may be null, and stays open. */
struct module *debuggee_add_module(struct debuggee *debuggee, uint64_t base, HANDLE file);
void debuggee_remove_module(struct debuggee *debuggee, uint64_t base);

/* Null for an address that is in none. */
struct module *debuggee_module_at(const struct debuggee *debuggee, uint64_t address);

/* Whether the address is in a module with one of these space-separated names, in lower case. */
bool debuggee_is_in(const struct debuggee *debuggee, uint64_t address, const char *names);

/* Whether the address is in the function that its module exports under this name. */
bool debuggee_is_in_export(const struct debuggee *debuggee, uint64_t address, const char *name);

/* Sets its `arguments[]`, its `variables[]` {name (in upper case), value} and its `directory`. */
void debuggee_describe_start(const struct debuggee *debuggee, json_t *description);

/* The stack of a thread that stands still, by the modules' unwind tables. */
void debuggee_walk(const struct debuggee *debuggee, const CONTEXT *context, struct stack *stack);

/* The first frame from `first` on that is not in Windows' own core DLLs, or the depth. */
size_t debuggee_skip_system(const struct debuggee *debuggee, const struct stack *stack,
                            size_t first);

/* [{module, offset}] from frame `first` on, as in crash/crash.h. */
json_t *debuggee_frames(const struct debuggee *debuggee, const struct stack *stack, size_t first);
