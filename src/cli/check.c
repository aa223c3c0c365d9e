/* doctor and doctor devices: one examination, printed and saved. */
#include <errno.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/examine.h"
#include "os/output.h"

bool files_are_writable(const struct strings *files)
{
    FOR_EACH_STRING (path, *files) {
        if (!os_can_replace_file(path)) {
            console_complain("cannot write %s: %s", path, strerror(errno));
            return false;
        }
    }
    return true;
}

bool write_files(const struct strings *files, const json_t *report)
{
    bool written = true;
    FOR_EACH_STRING (path, *files) {
        AUTO_TEXT struct text out = {0};
        format_for_file(path)->render(&out, report, &FILE_STYLE);
        if (!os_replace_file(path, text_view(&out), out.length)) {
            console_complain("cannot write %s: %s", path, strerror(errno));
            written = false;
        }
    }
    return written;
}

enum exit_code exit_code_of_verdict(const json_t *report)
{
    if (string_is(report, "verdict", "not-ready"))
        return EXIT_NOT_READY;
    return string_is(report, "verdict", "unknown") ? EXIT_UNKNOWN : EXIT_READY;
}

static enum exit_code exit_code_for(const struct options *options, const json_t *report)
{
    if (options->command != COMMAND_DEVICES)
        return exit_code_of_verdict(report);
    return find_by(get(report, "findings"), "id", "check-incomplete") ? EXIT_UNKNOWN : EXIT_READY;
}

enum exit_code command_check(const struct options *options)
{
    if (!files_are_writable(&options->files))
        return EXIT_UNKNOWN;
    json_auto_t *report = examine(options);
    bool delivered = write_files(&options->files, report);
    AUTO_TEXT struct text out = {0};
    struct style style = console_style(options->verbose);
    options->format->render(&out, report, &style);
    delivered &= console_print(&out);
    enum exit_code code = exit_code_for(options, report);
    return delivered || code == EXIT_NOT_READY ? code : EXIT_UNKNOWN;
}
