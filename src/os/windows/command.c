#include "os/command.h"

#include "os/windows/spawn.h"

#define PIPE_CAPACITY 65536
#define POLL_MILLISECONDS 10

/* The program's end counts, not that of its output: a compiler cache leaves a server that keeps the
 * pipe open. */
bool os_run_command(const struct command *command, struct child_end *end_ret)
{
    static char bytes[PIPE_CAPACITY];
    AUTO_HANDLE HANDLE output = NULL;
    AUTO_HANDLE HANDLE its_end = NULL;
    if (!CreatePipe(&output, &its_end, NULL, PIPE_CAPACITY))
        return win32_fail();
    AUTO_HANDLE HANDLE process =
        spawn_process(&(struct spawn){.words = command->words,
                                      .output = its_end,
                                      .errors = command->with_errors ? its_end : NULL,
                                      .flags = CREATE_NO_WINDOW});
    if (!process)
        return false;
    AUTO_TEXT struct text line = {0};
    size_t got = 0;
    for (bool ended = false; !ended;) {
        ended = WaitForSingleObject(process, got ? 0 : POLL_MILLISECONDS) != WAIT_TIMEOUT;
        got = spawn_read_waiting(&output, bytes, sizeof bytes);
        command_take_bytes(command, &line, bytes, got);
    }
    command_end_line(command, &line);
    *end_ret = spawn_end_of(process);
    return true;
}
