/* Running another program to its end. There is no time limit, so whatever may hang is run from a
 * worker, and ends with it. */
#pragma once

#include "os/process.h"

struct command {
    const struct strings *words; /* the program's path, then its arguments; no shell reads them */
    bool with_errors;            /* whether standard error is read too, or discarded */
    /* Gets each line of output without its line end. A very long one comes in pieces. */
    void (*take_line)(const char *line, void *context);
    void *context;
};

/* False, with the cause in errno, if the program cannot be started. */
bool os_run_command(const struct command *command, struct child_end *end_ret);

/* For each system's part: cutting the output into such lines. `line` holds the unfinished one
 * between calls. */
void command_take_bytes(const struct command *command, struct text *line, const char *bytes,
                        size_t length);
void command_end_line(const struct command *command, struct text *line);
