#include <errno.h>
#include <string.h>

#include "base/exit_code.h"
#include "cli/console.h"
#include "cli/examine.h"
#include "compute/serve.h"
#include "os/host.h"
#include "os/output.h"
#include "os/process.h"
#include "worker/reply.h"

static bool files_are_writable(const struct strings *files)
{
    FOR_EACH_STRING (path, *files) {
        if (!os_can_replace_file(path)) {
            console_complain("cannot write %s: %s", path, strerror(errno));
            return false;
        }
    }
    return true;
}

static bool write_files(const struct strings *files, const json_t *report)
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

static enum exit_code exit_code_for(const struct options *options, const json_t *report)
{
    if (options->command == COMMAND_DEVICES)
        return find_by(get(report, "findings"), "id", "check-incomplete") ? EXIT_UNKNOWN
                                                                          : EXIT_READY;
    if (string_is(report, "verdict", "not-ready"))
        return EXIT_NOT_READY;
    return string_is(report, "verdict", "unknown") ? EXIT_UNKNOWN : EXIT_READY;
}

static enum exit_code check(const struct options *options)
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

static enum exit_code perform(const struct options *options)
{
    AUTO_TEXT struct text out = {0};
    if (options->command == COMMAND_HELP)
        options_help(&out);
    else if (options->command == COMMAND_VERSION)
        text_add(&out, "doctor " DOCTOR_VERSION "\n");
    else
        return check(options);
    return console_print(&out) ? EXIT_READY : EXIT_UNKNOWN;
}

int main(int argc, char **argv)
{
    json_use_checked_allocation();
    if (argc == 2 && same(argv[1], WORKER_ARGUMENT))
        reply_serve(serve_request);
    os_prepare_process();

    struct options options;
    AUTO_FREE char *problem = options_parse(argc, argv, &options);
    if (problem)
        console_complain("%s (see doctor --help)", problem);
    enum exit_code code = problem ? EXIT_UNKNOWN : perform(&options);
    options_release(&options);
    return (int)code;
}
