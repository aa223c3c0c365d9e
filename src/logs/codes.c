#include "logs/codes.h"

#include <ctype.h>
#include <string.h>

#include "base/windows_status.h"

#define SIGNAL_BASE 128

/* Linux's numbers, wherever the log is read. */
static const struct code signals[] = {
    [1] = {1, "SIGHUP", "the terminal was closed"},
    [2] = {2, "SIGINT", "the program was stopped with Ctrl+C"},
    [4] = {4, "SIGILL", "the CPU lacks an instruction that was used"},
    [5] = {5, "SIGTRAP", "the program reached a breakpoint or a failed check"},
    [6] = {6, "SIGABRT", "the program gave up, after a failed assertion or an uncaught exception"},
    [7] = {7, "SIGBUS", "mapped memory, of a device or of a file, could not be reached"},
    [8] = {8, "SIGFPE", "an integer was divided by zero"},
    [9] = {9, "SIGKILL", "the program was killed, as the kernel does when memory runs out"},
    [11] = {11, "SIGSEGV", "the program used memory that is not its own"},
    [13] = {13, "SIGPIPE", "the reader of its output went away"},
    [15] = {15, "SIGTERM", "the program was asked to stop"},
};

/* Returns 0 unless a whole number of at most 32 bits stands there. */
static long long read_number(const char *at, unsigned base)
{
    bool is_negative = *at == '-';
    at += is_negative;
    if (at[0] == '0' && at[1] == 'x') {
        base = 16;
        at += 2;
    }
    long long value = 0;
    for (; value <= UINT32_MAX; at++) {
        unsigned letter = ((unsigned char)*at | 0x20U) - 'a';
        unsigned digit = letter < 26 ? letter + 10 : (unsigned)(*at - '0');
        if (letter >= 26 && digit > 9)
            return *at == '.' && isdigit((unsigned char)at[1]) ? 0 : is_negative ? -value : value;
        if (digit >= base)
            break;
        value = value * base + digit;
    }
    return 0;
}

static struct code of_windows(long long value, const struct windows_code *known)
{
    return known ? (struct code){value, known->name, known->meaning} : (struct code){0};
}

static struct code of_signal(long long value, long long number)
{
    struct code code = {0};
    if (number > 0 && number < (long long)COUNT_OF(signals))
        code = signals[number];
    code.value = value;
    return code;
}

static struct code of_exit(long long value)
{
    /* Python gives a signal as a negative status, and shells add 128. */
    struct code code = of_signal(value, value < -1 ? -value : value - SIGNAL_BASE);
    if (!code.name && (value < -1 || value > UINT8_MAX))
        code = of_windows(value, windows_status((uint32_t)value));
    const char *meaning = value == 126   ? "the shell could not start the program"
                          : value == 127 ? "the program, or a library that it needs, was not found"
                                         : NULL;
    return code.name ? code : (struct code){value, PLAIN_FAILURE, meaning};
}

static const char *api_name(enum code_family family, long long value)
{
    /* Before the Unified Runtime, SYCL's plugins (PI) used OpenCL's numbers. */
    return code_name(family == CODE_SYCL && value < 0 ? CODE_OPENCL : family, value);
}

struct code code_after(const struct code_cue *cue, const char *line, size_t end)
{
    const char *at = line + end;
    while (cue->is_in_number && at > line && (isalnum((unsigned char)at[-1]) || at[-1] == '-'))
        at--;
    while (*at == ' ' || *at == ':' || *at == '=' || *at == '(' || *at == '"' || *at == '\t')
        at++;
    long long value = read_number(at, cue->family == CODE_LEVEL_ZERO && *at == '7' ? 16 : 10);
    if (!value)
        return (struct code){0};
    switch (cue->family) {
    case CODE_EXIT:
        return of_exit(value);
    case CODE_SIGNAL:
        return of_signal(value, value);
    case CODE_WINDOWS_STATUS:
        return of_windows(value, windows_status((uint32_t)value));
    case CODE_WINDOWS_ERROR:
        return of_windows(value, windows_error((uint32_t)value));
    default:
        return (struct code){value, api_name(cue->family, value), NULL};
    }
}

/* The first word of the line that looks like an API's name for an error, or null. */
static char *name_in(const char *line)
{
    AUTO_STRINGS struct strings words = strings_split(line, " \t()[]:,.'\"=");
    FOR_EACH_STRING (word, words)
        if (contains(word, "_ERROR_") || starts_with(word, "CL_"))
            return must_copy(word);
    return NULL;
}

char *code_describe(struct code code, const char *line)
{
    AUTO_FREE char *printed = name_in(line);
    /* SYCL's numbers have moved between releases, so the log's own name counts for more. */
    const char *name = printed && !code.meaning ? printed : code.name;
    const char *meaning = code.meaning || !name ? code.meaning : code_meaning(name);
    if (name == printed)
        return meaning ? format("%s: %s.", name, meaning) : NULL;
    if (!name)
        return NULL;
    if (same(name, PLAIN_FAILURE))
        return meaning ? format("Status %lld: %s.", code.value, meaning) : NULL;
    struct text text = {0};
    AUTO_FREE char *decimal = format("%lld", code.value);
    if (llabs(code.value) <= UINT16_MAX)
        text_add(&text, decimal);
    else if (contains(line, decimal))
        text_addf(&text, "%s (0x%08X)", decimal, (unsigned)code.value);
    else
        text_addf(&text, "0x%08X", (unsigned)code.value);
    text_addf(&text, " is %s%s%s.", name, meaning ? ": " : "", meaning ? meaning : "");
    return text_take(&text);
}
