/* doctor run: the user's program, and a report if it fails. */
#include <errno.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/deliver.h"
#include "cli/progress.h"
#include "examine/examine.h"
#include "os/host.h"
#include "probes/app/app.h"
#include "run/program.h"
#include "run/watch.h"

/* The finding of a program that only returned a status or lacked a file, if the report has no other
 * error. */
static const json_t *lone_plain_exit(const json_t *report)
{
    const json_t *plain = NULL;
    FOR_EACH (finding, get(report, "findings")) {
        if (get_flag(finding, "plain_exit"))
            plain = finding;
        else if (string_is(finding, "severity", "error") && !get_flag(finding, "ignored"))
            return NULL;
    }
    return plain;
}

static void tell_briefly(const json_t *report, const json_t *finding)
{
    const json_t *findings = get(report, "findings");
    const json_t *unwatched = find_by(findings, "id", "program-not-watched");
    AUTO_TEXT struct text line = {0};
    text_add(&line, get_string(finding, "title"));
    if (has(finding, "crash.type"))
        text_addf(&line, " (%s)", get_string(finding, "crash.type"));
    if (string_is(finding, "id", "file-not-found"))
        text_add(&line, " (file-not-found).");
    else if (find_by(findings, "id", "check-incomplete"))
        text_add(&line, "; the check for a cause was cut short.");
    else
        text_add(&line, "; a check found no cause.");
    console_complain("%s -v shows the report.", text_view(&line));
    if (unwatched)
        console_complain("%s (program-not-watched)",
                         string_of(json_array_get(get(unwatched, "evidence"), 0)));
}

static void tell(const struct options *options, const json_t *report)
{
    bool is_text = options->format->render == render_text;
    const json_t *plain = is_text && !options->verbose ? lone_plain_exit(report) : NULL;
    if (plain) {
        tell_briefly(report, plain);
        return;
    }
    AUTO_TEXT struct text out = {0};
    struct style style = console_error_style(options->verbose);
    /* The program's last line may be unfinished. */
    text_add(&out, is_text || options->format->render == render_github ? "\n" : "");
    options->format->render(&out, report, &style);
    fwrite(text_view(&out), 1, out.length, stderr);
}

/* Returns whether the files of -o and the step summary were written. */
static bool diagnose_run(const struct options *given, json_t *program)
{
    struct options options = *given;
    options.started = os_now();
    options.level = given->level_given ? given->level : LEVEL_QUICK;
    bool failed = program_failed(program);
    if (!failed)
        progress_hide();
    program_adopt_environment(program);
    if (!options.app)
        program_choose_app(program);
    json_auto_t *report = examine_as_asked(&options, program);
    json_auto_t *shared = report_to_share(&options, report);
    bool written = write_files(&options.files, shared);
    if (!failed)
        return written;
    tell(&options, shared);
    return write_step_summary(&options, shared) && written;
}

int command_run(const struct options *options)
{
    if (!files_are_writable(&options->files))
        return EXIT_RUN_FAILED;
    AUTO_FREE char *problem = options->app ? app_choose(options->app) : NULL;
    if (app_is_for_other_system())
        problem = must_copy("it is a Windows build; run it with doctor.exe");
    if (problem) {
        console_complain("--app '%s': %s", options->app, problem);
        return EXIT_RUN_FAILED;
    }
    const char *name = options->program[0];
    json_auto_t *run = watch_program(options->program);
    if (!run || has(run, "start_error")) {
        int cause = run ? (int)get_integer(run, "start_error") : errno;
        console_complain("cannot run '%s': %s", name, strerror(cause));
        return !run ? EXIT_RUN_FAILED : cause == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_INVOKE;
    }
    json_auto_t *program = program_describe(options->program, run);
    int status = (int)get_integer(program, "status");
    bool needs_report = program_failed(program) || options->files.count;
    if (needs_report && !diagnose_run(options, program) && !status)
        return EXIT_RUN_FAILED;
    watch_repeat_interrupt();
    return status;
}
