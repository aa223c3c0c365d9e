/* doctor and doctor devices: one examination, printed and saved. */
#include "cli/commands.h"
#include "cli/deliver.h"
#include "examine/examine.h"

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
    return deliver(options, report, exit_code_for(options, report));
}
