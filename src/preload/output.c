/* What the process writes to standard error. Each call is noted and then made as it stands, so the
 * terminal, pipe or file gets the same bytes at the same time. */
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

#include "preload/preload.h"

__attribute__((format(printf, 3, 0))) int __vfprintf_chk(FILE *stream, int checks,
                                                         const char *pattern, va_list arguments);
__attribute__((format(printf, 3, 4))) int __fprintf_chk(FILE *stream, int checks,
                                                        const char *pattern, ...);
__attribute__((format(printf, 2, 3))) int __printf_chk(int checks, const char *pattern, ...);

DISPLACES(vfprintf);
DISPLACES(__vfprintf_chk);
DISPLACES(fwrite);
DISPLACES(fputs);
DISPLACES(fwrite_unlocked);
DISPLACES(fputs_unlocked);
DISPLACES(fputc);
DISPLACES(write);
DISPLACES(writev);
DISPLACES(dup2);

static _Thread_local struct printer printer;
static bool output_is_redirected;

void output_begin(bool is_redirected)
{
    (void)NEXT(vfprintf), (void)NEXT(__vfprintf_chk), (void)NEXT(fwrite), (void)NEXT(fputs);
    (void)NEXT(fputc), (void)NEXT(write), (void)NEXT(writev), (void)NEXT(dup2);
    (void)NEXT(fwrite_unlocked), (void)NEXT(fputs_unlocked);
    /* There it carries the model's answers. */
    output_is_redirected = is_redirected && !ggml_seen();
}

bool output_goes_to_errors(void)
{
    return output_is_redirected;
}

/* A shell prints a message by `>&2`. */
INTERPOSED int dup2(int from, int to)
{
    if (to == STDOUT_FILENO && capture_is_active())
        output_is_redirected = from == STDERR_FILENO;
    return NEXT(dup2)(from, to);
}

static bool is_for_errors(int descriptor)
{
    return journal &&
           (descriptor == STDERR_FILENO || (descriptor == STDOUT_FILENO && output_is_redirected));
}

static bool is_error_stream(const FILE *stream)
{
    return is_for_errors(stream == stderr ? STDERR_FILENO : stream == stdout ? STDOUT_FILENO : -1);
}

static void note(const void *bytes, size_t count)
{
    printer.pid = own_pid;
    printer.time = milliseconds_now();
    printed_add(&journal->printed, &printer, bytes, count);
}

static size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

/* Lines that a logger takes from its arguments, but for the first, continue a prompt, an answer or
 * a chat template. Nothing would mark them as such later, so they are dropped here. */
static void note_message(const char *text, bool has_own_lines)
{
    const char *end = strchrnul(text + strspn(text, "\n"), has_own_lines ? '\0' : '\n');
    note(text, (size_t)(end - text));
    if (*end)
        printer.open_line = 0;
}

static __attribute__((noinline, format(printf, 2, 0))) void
note_formatted(FILE *stream, const char *pattern, va_list arguments)
{
    int cause = errno;
    char text[1024] = "";
    va_list copy;
    va_copy(copy, arguments);
    int length = vsnprintf(text, sizeof text, pattern, copy);
    va_end(copy);
    bool is_cut = length >= (int)sizeof text;
    bool has_own_lines = stream != stderr || (!is_cut && count_lines(text) <= count_lines(pattern));
    note_message(text, has_own_lines);
    if (is_cut)
        printer.open_line = 0;
    errno = cause;
}

INTERPOSED int vfprintf(FILE *stream, const char *pattern, va_list arguments)
{
    if (is_error_stream(stream))
        note_formatted(stream, pattern, arguments);
    return NEXT(vfprintf)(stream, pattern, arguments);
}

INTERPOSED int __vfprintf_chk(FILE *stream, int checks, const char *pattern, va_list arguments)
{
    if (is_error_stream(stream))
        note_formatted(stream, pattern, arguments);
    return NEXT(__vfprintf_chk)(stream, checks, pattern, arguments);
}

#define RETURN_WITH_ARGUMENTS(call)                                                                \
    va_list arguments;                                                                             \
    va_start(arguments, pattern);                                                                  \
    int result = call;                                                                             \
    va_end(arguments);                                                                             \
    return result

INTERPOSED int fprintf(FILE *stream, const char *pattern, ...)
{
    RETURN_WITH_ARGUMENTS(vfprintf(stream, pattern, arguments));
}

INTERPOSED int printf(const char *pattern, ...)
{
    RETURN_WITH_ARGUMENTS(vfprintf(stdout, pattern, arguments));
}

INTERPOSED int __fprintf_chk(FILE *stream, int checks, const char *pattern, ...)
{
    RETURN_WITH_ARGUMENTS(__vfprintf_chk(stream, checks, pattern, arguments));
}

INTERPOSED int __printf_chk(int checks, const char *pattern, ...)
{
    RETURN_WITH_ARGUMENTS(__vfprintf_chk(stdout, checks, pattern, arguments));
}

INTERPOSED size_t fwrite(const void *items, size_t size, size_t count, FILE *stream)
{
    if (is_error_stream(stream))
        note(items, size * count);
    return NEXT(fwrite)(items, size, count, stream);
}

/* A compiler makes this of a logger's fprintf() with "%s". */
INTERPOSED int fputs(const char *text, FILE *stream)
{
    if (is_error_stream(stream))
        note_message(text, !ggml_seen());
    return NEXT(fputs)(text, stream);
}

#undef fwrite_unlocked
INTERPOSED size_t fwrite_unlocked(const void *items, size_t size, size_t count, FILE *stream)
{
    if (is_error_stream(stream))
        note(items, size * count);
    return NEXT(fwrite_unlocked)(items, size, count, stream);
}

INTERPOSED int fputs_unlocked(const char *text, FILE *stream)
{
    if (is_error_stream(stream))
        note(text, strlen(text));
    return NEXT(fputs_unlocked)(text, stream);
}

INTERPOSED int fputc(int character, FILE *stream)
{
    if (is_error_stream(stream))
        note(&(char){(char)character}, 1);
    return NEXT(fputc)(character, stream);
}

INTERPOSED int putc(int character, FILE *stream)
{
    return fputc(character, stream);
}

/* Afterwards, since a bad pointer gives an error here and not a fault. */
INTERPOSED ssize_t write(int descriptor, const void *bytes, size_t count)
{
    ssize_t written = NEXT(write)(descriptor, bytes, count);
    if (written > 0 && is_for_errors(descriptor))
        note(bytes, (size_t)written);
    return written;
}

INTERPOSED ssize_t writev(int descriptor, const struct iovec *parts, int count)
{
    ssize_t written = NEXT(writev)(descriptor, parts, count);
    for (size_t left = written > 0 && is_for_errors(descriptor) ? (size_t)written : 0; left;) {
        size_t length = parts->iov_len < left ? parts->iov_len : left;
        note(parts++->iov_base, length);
        left -= length;
    }
    return written;
}
