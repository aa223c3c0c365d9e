/* What the parts of a worker's crash capture share. Unless it says otherwise, a function here is
 * safe in a signal handler and with a corrupt heap. */
#pragma once

#include "crash/linux/capture/shared.h"

/* The stack of the caller of the function that calls this. */
void stack_of_caller(struct stack *stack_ret);
/* Sends the interrupted stack frame by frame, so that a fault while unwinding loses only the rest.
 * `site` is null if the signal was no fault. */
void stack_send_interrupted(void *signal_context, const struct fault_site *site);
void stack_send(const struct stack *stack);
/* Returns to the first thread that calls it; later ones wait for the process to end. */
void capture_claim_death(void);
/* Completes and sends a "crash" record if this thread is handling an exception. */
bool capture_send_exception(struct record *crash);

/* The exception that this thread is handling, or null. */
const struct thrown *exception_in_flight(void);

/* Looks up what the wrappers of signal masks forward to. Not for signal handlers. */
void masks_prepare(void);

/* Catches the calls of exit() that libc makes itself, as err() does. Not for signal handlers. */
void exits_begin(void);
