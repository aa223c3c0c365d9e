/* Small services of the operating system. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "base/shell.h"

/* The arguments in UTF-8, ended by a null pointer. They last as long as the process. */
char **os_arguments(int *count, char **given);

/* Call last. If a window was opened for this program alone, waits until it has been read. */
void os_finish_process(void);

/* Makes sure that the standard streams are open, and that a closed pipe is an error, not a death.
 */
void os_prepare_process(void);

/* Whether this process was started without a standard output. */
bool os_output_was_closed(void);

/* Seconds on a clock that never steps. */
double os_now(void);

/* A number that differs from run to run. */
uint32_t os_nonce(void);

/* Whether the stream is a terminal that understands colour and carriage returns. */
bool os_is_terminal(FILE *stream);

/* The terminal's width in columns, or 0. */
unsigned os_terminal_width(FILE *stream);

/* Whether the user's locale displays UTF-8. */
bool os_displays_utf8(void);

/* The path of this program, valid for the life of the process. */
const char *os_own_path(void);

/* The shell that started this program: on Linux a POSIX shell, and on Windows the parent process's
 * kind, or PowerShell if that is no shell.
 */
enum shell os_parent_shell(void);

/* UTF-8 lines as the bytes of a batch file, which cmd reads by the console's code page. On Linux
 * they stay as they are. The caller frees the result. */
char *os_batch_file(const char *lines);

/* A GPU's driver can hold dozens of files open. */
#define AMPLE_DESCRIPTORS 128

/* How many more files this process may open, counted up to `most`. */
int os_spare_descriptors(int most);

/* The tasks that want a processor, for each processor that this process may use; 0 if unknown. */
double os_load(void);
