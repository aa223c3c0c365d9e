#include "run/windows/hangs.h"

#include "os/host.h"

#define SECONDS_BETWEEN_LOOKS 0.1

void hangs_follow(struct hangs *hangs, DWORD pid)
{
    size_t place = 0;
    while (place < MOST_FOLLOWED && hangs->processes[place].pid)
        place++;
    if (place < MOST_FOLLOWED)
        hangs->processes[place].pid = pid;
}

static void look_at(struct followed *followed, const struct debugger *debugger)
{
    HANDLE process = debugger_process(debugger, followed->pid);
    if (!process) {
        stall_release(&followed->stall);
        *followed = (struct followed){0};
        return;
    }
    IO_COUNTERS traffic = {0};
    GetProcessIoCounters(process, &traffic);
    if (stall_wants_sample(&followed->stall, traffic.WriteTransferCount))
        stall_take_sample(&followed->stall,
                          debugger_sample(debugger, followed->pid, is_driver_or_backend));
}

DWORD hangs_look(struct hangs *hangs, const struct debugger *debugger)
{
    if (os_now() >= hangs->due) {
        hangs->due = os_now() + SECONDS_BETWEEN_LOOKS;
        for (struct followed *one = hangs->processes; one < hangs->processes + MOST_FOLLOWED;
             one++) {
            look_at(one, debugger);
            hangs->due = one->pid ? smaller(hangs->due, one->stall.due) : hangs->due;
        }
    }
    return (DWORD)(1000 * larger(hangs->due - os_now(), 0)) + 1;
}

json_t *hangs_find(const struct hangs *hangs)
{
    json_t *hang = NULL;
    for (size_t i = 0; i < MOST_FOLLOWED && !hang; i++)
        hang = stall_hang(&hangs->processes[i].stall);
    return hang;
}

void hangs_release(struct hangs *hangs)
{
    for (size_t i = 0; i < MOST_FOLLOWED; i++)
        stall_release(&hangs->processes[i].stall);
}
