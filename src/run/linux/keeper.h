/* The process between doctor and the watched program. It is the program's parent and adopts its
 * orphans, and it lives as long as any of them does: LD_PRELOAD names one of its descriptors. */
#pragma once

#include <signal.h>

#include "run/linux/journal.h"

/* What the two say to each other. */
struct keeper_message {
    enum {
        KEEPER_SIGNAL,      /* from doctor: it got signal `value` from process `detail` */
        KEEPER_FAILED,      /* errno */
        KEEPER_CANNOT_EXEC, /* errno */
        KEEPER_STOPPED,     /* by signal `value` */
        KEEPER_CONTINUED,
        KEEPER_ENDED, /* with wait status `value`; `detail` says that others live on */
    } kind;
    int value, detail;
};

struct keeper_task {
    char *const *command;
    int channel;
    int library; /* the descriptor of the library and journal, or -1 */
    struct journal *journal;
    sigset_t signal_mask; /* the program's */
};

/* Call in a child of fork(), with every signal blocked. */
_Noreturn void keeper_run(const struct keeper_task *task);

void keeper_send(int channel, struct keeper_message message);

/* Closes what this process inherited, but for standard error. */
void release_inherited_descriptors(void);
