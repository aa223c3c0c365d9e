/* The unwinder under stack.c. On aarch64 it is the compiler's, because libunwind 1.6 stops at any
 * function that signs its return address, and current distributions build them all so.
 *
 * unwind_from_here() stores return addresses, the first within its caller, and gives their number.
 * unwind_interrupted() must run in the signal's handler. It passes an address within the current
 * instruction of each frame. */
#pragma once

#include "crash/linux/capture/shared.h"

#if defined(__aarch64__)
#include <unwind.h>

struct return_addresses {
    void **items;
    int count, most;
};

static inline _Unwind_Reason_Code store_address(struct _Unwind_Context *frame, void *state)
{
    struct return_addresses *addresses = state;
    if (addresses->count == addresses->most || !_Unwind_GetIP(frame))
        return _URC_END_OF_STACK;
    addresses->items[addresses->count++] = (void *)_Unwind_GetIP(frame);
    return _URC_NO_REASON;
}

static inline __attribute__((always_inline)) int unwind_from_here(void **addresses_ret, int most)
{
    struct return_addresses addresses = {.items = addresses_ret, .most = most};
    _Unwind_Backtrace(store_address, &addresses);
    return addresses.count;
}

struct interrupted_walk {
    void (*take)(uintptr_t address);
    uintptr_t first; /* frames before this instruction are the handler's */
    size_t depth;
};

static inline _Unwind_Reason_Code pass_address(struct _Unwind_Context *frame, void *state)
{
    struct interrupted_walk *walk = state;
    uintptr_t address = _Unwind_GetIP(frame);
    if (!address || walk->depth == MOST_FRAMES)
        return _URC_END_OF_STACK;
    if (walk->depth)
        walk->take(address - 1);
    walk->depth += walk->depth || address == walk->first;
    return _URC_NO_REASON;
}

static inline void unwind_interrupted(ucontext_t *context, void (*take)(uintptr_t address))
{
    struct interrupted_walk walk = {.take = take, .first = context->uc_mcontext.pc};
    take(walk.first);
    _Unwind_Backtrace(pass_address, &walk);
}

#else
#define UNW_LOCAL_ONLY
#include <libunwind.h>

static inline __attribute__((always_inline)) int unwind_from_here(void **addresses_ret, int most)
{
    return unw_backtrace(addresses_ret, most);
}

static inline void unwind_interrupted(void *context, void (*take)(uintptr_t address))
{
    unw_cursor_t cursor;
    bool more = unw_init_local2(&cursor, context, UNW_INIT_SIGNAL_FRAME) == 0;
    for (size_t depth = 0; more && depth < MOST_FRAMES; depth++) {
        unw_word_t address = 0;
        unw_get_reg(&cursor, UNW_REG_IP, &address);
        if (depth && !address)
            break;
        take(depth ? address - 1 : address);
        more = unw_step(&cursor) > 0;
    }
}
#endif
