#include "cli/deliver.h"

#include <errno.h>
#include <string.h>

#include "cli/console.h"
#include "os/environment.h"
#include "os/files.h"
#include "os/host.h"
#include "os/output.h"
#include "redact/redact.h"
#include "report/reading.h"

/* GitHub drops the whole summary of a step that writes more. */
#define LARGEST_STEP_SUMMARY ((size_t)1024 * 1024)

json_t *report_to_share(const struct options *options, json_t *report)
{
    return options->no_redact ? json_incref(report) : redacted_copy(report);
}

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

bool files_spare_arguments(const struct options *options, const char *what)
{
    FOR_EACH_STRING (path, options->files) {
        struct file_identity output = os_file_identity(path);
        for (size_t i = 0; output.number && i < options->arguments.count; i++) {
            const char *argument = options->arguments.items[i];
            struct file_identity input =
                same(argument, "-") ? os_standard_input_identity() : os_file_identity(argument);
            if (input.number == output.number && input.device == output.device) {
                console_complain("-o '%s' would replace %s", path, what);
                return false;
            }
        }
    }
    return true;
}

/* The format as that kind of document has it, or null. Without a kind it is a report's. */
static const struct report_format *format_of(const struct document_kind *kind,
                                             const struct report_format *wanted)
{
    for (size_t i = 0; kind && i < COUNT_OF(kind->formats); i++)
        if (same(kind->formats[i].name, wanted->name))
            return &kind->formats[i];
    return kind ? NULL : wanted;
}

static bool write_as(const struct document_kind *kind, const struct strings *files,
                     const json_t *document)
{
    bool written = true;
    FOR_EACH_STRING (path, *files) {
        AUTO_TEXT struct text out = {0};
        format_of(kind, format_for_file(path))->render(&out, document, &FILE_STYLE);
        if (!os_replace_file(path, text_view(&out), out.length)) {
            console_complain("cannot write %s: %s", path, strerror(errno));
            written = false;
        }
    }
    return written;
}

bool write_files(const struct strings *files, const json_t *report)
{
    return write_as(NULL, files, report);
}

static bool print_as(const struct document_kind *kind, const struct options *options,
                     const json_t *document)
{
    /* Whoever closes standard output and names a file wants only the file. */
    if (options->files.count && os_output_was_closed())
        return true;
    AUTO_TEXT struct text out = {0};
    struct style style = console_style(options->verbose);
    format_of(kind, options->format)->render(&out, document, &style);
    return console_print(&out);
}

bool can_deliver_document(const struct options *options, const struct document_kind *kind)
{
    if (!format_of(kind, options->format)) {
        console_complain("%s has no format '%s'; choose text, json or markdown", kind->command,
                         options->format->name);
        return false;
    }
    FOR_EACH_STRING (path, options->files) {
        if (!format_of(kind, format_for_file(path))) {
            console_complain("-o '%s': %s writes .txt, .json or .md", path, kind->command);
            return false;
        }
    }
    return files_spare_arguments(options, kind->source) && files_are_writable(&options->files);
}

bool deliver_document(const struct options *options, const struct document_kind *kind,
                      const json_t *document)
{
    bool written = write_as(kind, &options->files, document);
    return print_as(kind, options, document) && written;
}

enum exit_code exit_code_of_verdict(const json_t *report)
{
    if (verdict_of(report) == VERDICT_NOT_READY)
        return EXIT_NOT_READY;
    return verdict_of(report) == VERDICT_UNKNOWN ? EXIT_UNKNOWN : EXIT_READY;
}

bool write_step_summary(const struct options *options, const json_t *report)
{
    const char *path = environment_get(NULL, "GITHUB_STEP_SUMMARY");
    if (options->format->render != render_github || !path || !*path)
        return true;
    AUTO_TEXT struct text out = {0};
    /* What the step wrote before may end in the middle of a line or a paragraph. */
    text_add(&out, "\n\n");
    render_markdown(&out, report, &FILE_STYLE);
    if (os_append_to_file(path, text_view(&out), out.length, LARGEST_STEP_SUMMARY))
        return true;
    console_complain("cannot add to the step summary %s: %s", path,
                     errno == EFBIG ? "it would be too large" : strerror(errno));
    return false;
}

enum exit_code deliver(const struct options *options, json_t *report, enum exit_code code)
{
    json_auto_t *shared = report_to_share(options, report);
    bool delivered = write_files(&options->files, shared);
    delivered &= write_step_summary(options, shared);
    delivered &= print_as(NULL, options, shared);
    return delivered || code == EXIT_NOT_READY ? code : EXIT_UNKNOWN;
}
