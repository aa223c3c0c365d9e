/* Unwinding. */
#define UNW_LOCAL_ONLY
#include <libunwind.h>

#include "os/linux/capture/internal.h"

static void send_frame(uintptr_t address)
{
    struct record record;
    record_frame(&record, address);
    record_send(&record);
}

static void send_end(void)
{
    struct record record;
    record_begin(&record, "stack-end");
    record_send(&record);
}

__attribute__((noinline)) void stack_of_caller(struct stack *stack_ret)
{
    enum { SKIPPED = 2 };
    void *addresses[MOST_FRAMES + SKIPPED];
    int count = unw_backtrace(addresses, MOST_FRAMES + SKIPPED);
    stack_ret->count = 0;
    for (int i = SKIPPED; i < count; i++)
        stack_ret->addresses[stack_ret->count++] = (uintptr_t)addresses[i] - 1;
}

void stack_send(const struct stack *stack)
{
    for (size_t i = 0; i < stack->count; i++)
        send_frame(stack->addresses[i]);
    send_end();
}

void stack_send_interrupted(void *signal_context, const struct fault_site *site)
{
    if (site && site->jumped_wild) {
        send_frame(site->instruction);
        context_undo_call(signal_context);
    }
    unw_cursor_t cursor;
    bool more = unw_init_local2(&cursor, signal_context, UNW_INIT_SIGNAL_FRAME) == 0;
    for (size_t depth = 0; more && depth < MOST_FRAMES; depth++) {
        unw_word_t address = 0;
        unw_get_reg(&cursor, UNW_REG_IP, &address);
        if (depth && !address)
            break;
        send_frame(depth ? address - 1 : address);
        more = unw_step(&cursor) > 0;
    }
    send_end();
}
