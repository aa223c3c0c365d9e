/* The keeper's account of the processes that SIGKILL ends, and of who sent it.
 *
 * The kernel does not name the sender. Watched processes tell what they send and what they find
 * (`struct notice`); Go does neither, so each process is also followed from outside, beside the
 * kernel's count of kills for lack of memory. */
#pragma once

#include <poll.h>

#include "run/linux/journal.h"

#define MOST_FOLLOWED 256
#define KILLS_MOST_POLLED (MOST_FOLLOWED + 1)

/* Opens the pipe for notices, and names it in the journal. Call before the program starts. */
void kills_begin(struct journal *journal);

/* Stores what to wait for, and returns how many. The timeout is for poll(). */
size_t kills_prepare_poll(struct pollfd polled_ret[KILLS_MOST_POLLED], int *timeout_ret);

/* Takes in what has happened. With `is_last`, the journal's `kills` are complete afterwards. */
void kills_update(bool is_last);
