#include "cli/progress.h"

#include "os/host.h"
#include "render/page.h"

#define QUIET_SECONDS 0.3
#define INTERVAL_SECONDS 0.1
#define ERASE_LINE "\r\033[K"

static double started, shown;
static bool is_hidden;

void progress_hide(void)
{
    is_hidden = true;
}

void progress_show(const char *activity)
{
    double now = os_now();
    if (started == 0)
        started = now;
    if (is_hidden || now - started < QUIET_SECONDS || now - shown < INTERVAL_SECONDS ||
        !os_is_terminal(stderr))
        return;
    shown = now;
    AUTO_FREE char *raw = format("[%.0f s] %s", now - started, activity);
    AUTO_FREE char *line = harmless(raw, false);
    unsigned width = os_terminal_width(stderr);
    fprintf(stderr, ERASE_LINE "%.*s", width ? (int)width - 1 : 79, line);
}

void progress_clear(void)
{
    if (shown > 0)
        fputs(ERASE_LINE, stderr);
}
