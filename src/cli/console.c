#include "cli/console.h"

#include <errno.h>
#include <string.h>

#include "os/environment.h"
#include "os/host.h"
#include "redact/redact.h"
#include "render/page.h"

#define NARROWEST 60
#define WIDEST 100

static bool keeps_names;

void console_keep_names(void)
{
    keeps_names = true;
}

static struct style style_of(FILE *stream, bool verbose)
{
    const char *no_colour = environment_get(NULL, "NO_COLOR");
    unsigned width = os_terminal_width(stream);
    return (struct style){
        .colour = os_is_terminal(stream) && !(no_colour && *no_colour),
        .utf8 = os_displays_utf8(),
        .verbose = verbose,
        .width = !width || width > WIDEST ? WIDEST
                 : width < NARROWEST      ? NARROWEST
                                          : width,
    };
}

struct style console_style(bool verbose)
{
    return style_of(stdout, verbose);
}

struct style console_error_style(bool verbose)
{
    return style_of(stderr, verbose);
}

bool console_print(const struct text *text)
{
    if (fwrite(text_view(text), 1, text->length, stdout) == text->length && fflush(stdout) == 0)
        return true;
    console_complain("cannot write to standard output: %s", strerror(errno));
    return false;
}

void console_complain(const char *pattern, ...)
{
    AUTO_TEXT struct text message = {0};
    va_list arguments;
    va_start(arguments, pattern);
    text_addv(&message, pattern, arguments);
    va_end(arguments);
    AUTO_FREE char *shown = (keeps_names ? must_copy : redacted_complaint)(text_view(&message));
    AUTO_FREE char *safe = harmless(shown, os_displays_utf8());
    fprintf(stderr, "doctor: %s\n", safe);
}
