#include "cli/commands.h"

int command_run(const struct options *options)
{
    (void)options;
    return EXIT_RUN_FAILED;
}
