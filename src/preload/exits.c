/* Exits. Whether one is a failure, and whose, is for doctor to judge. */
#include <stdlib.h>
#include <unistd.h>

#include "preload/preload.h"

DISPLACES(_exit);
DISPLACES(quick_exit);

static void note_exit(int status)
{
    static atomic_int noted_by;
    if (!capture_is_active() || atomic_exchange(&noted_by, getpid()) == getpid())
        return;
    keeper_tell(NOTICE_EXITING, getpid());
    work_end();
    status &= 0xFF;
    if (!status)
        fault_forget();
    if (fault_record_if_any())
        return;
    if (getpid() == journal->main_pid || (status && (throws_seen() || files_lack_argument())) ||
        ggml_seen())
        entry_write(&(struct ending){.status = status}, NULL, false);
}

/* This runs inside exit(), so its caller is on the stack, and an exception is still in hand. */
static void on_any_exit(int status, void *unused)
{
    (void)unused;
    note_exit(status);
}

INTERPOSED void _exit(int status)
{
    note_exit(status);
    NEXT(_exit)(status);
    __builtin_unreachable();
}

INTERPOSED void _Exit(int status)
{
    _exit(status);
}

INTERPOSED void quick_exit(int status)
{
    note_exit(status);
    NEXT(quick_exit)(status);
    __builtin_unreachable();
}

void exits_begin(void)
{
    (void)NEXT(_exit), (void)NEXT(quick_exit);
    on_exit(on_any_exit, NULL);
}
