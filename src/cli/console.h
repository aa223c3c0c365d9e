/* Standard output and error. */
#pragma once

#include "render/render.h"

/* How standard output should look. */
struct style console_style(bool verbose);

/* The same for standard error. */
struct style console_error_style(bool verbose);

/* Writes to standard output. On failure it says why and returns false. */
bool console_print(const struct text *text);

/* One line on standard error, redacted and made harmless. */
void console_complain(const char *pattern, ...) PRINTF_LIKE(1, 2);

/* For --no-redact. */
void console_keep_names(void);

/* The style of text in a file. */
#define FILE_STYLE FULL_STYLE
