/* doctor show: a saved report, delivered as a new one would be. */
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/deliver.h"
#include "report/saved.h"

struct contents {
    size_t count;
    json_t *report;         /* the first, if it opened */
    struct strings remarks; /* about the first */
};

static void keep_first(void *context, const struct saved_report *saved)
{
    struct contents *contents = context;
    if (contents->count++)
        return;
    contents->report = json_incref(saved->report);
    if (saved->caveat)
        strings_add(&contents->remarks, saved->caveat);
    if (saved->problem)
        strings_add(&contents->remarks, saved->problem);
}

enum exit_code command_show(const struct options *options)
{
    if (!files_spare_arguments(options, "the saved report itself") ||
        !files_are_writable(&options->files))
        return EXIT_UNKNOWN;
    const char *path = options->arguments.items[0];
    struct contents contents = {0};
    saved_reports_read(path, NULL, keep_first, &contents);
    json_auto_t *report = contents.report;
    AUTO_STRINGS struct strings remarks = contents.remarks;
    if (contents.count > 1) {
        console_complain("%s holds %zu reports, whole or not; show takes one, and 'doctor diff' "
                         "compares several",
                         saved_file_title(path), contents.count);
        return EXIT_UNKNOWN;
    }
    FOR_EACH_STRING (remark, remarks)
        console_complain("%s %s", saved_file_title(path), remark);
    return report ? deliver(options, report, exit_code_of_verdict(report)) : EXIT_UNKNOWN;
}
