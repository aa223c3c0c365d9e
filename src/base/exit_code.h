/* The exit codes that scripts rely on. */
#pragma once

enum exit_code {
    EXIT_READY = 0,
    EXIT_NOT_READY = 1,
    EXIT_UNKNOWN = 2,

    /* Those of `doctor run` itself, as in env(1). */
    EXIT_RUN_FAILED = 125,
    EXIT_CANNOT_INVOKE = 126,
    EXIT_NOT_FOUND = 127,
};
