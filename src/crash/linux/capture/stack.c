/* Unwinding. */
#include "crash/linux/capture/internal.h"
#include "crash/linux/capture/unwinder.h"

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
    int count = unwind_from_here(addresses, MOST_FRAMES + SKIPPED);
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
    unwind_interrupted(signal_context, send_frame);
    send_end();
}
