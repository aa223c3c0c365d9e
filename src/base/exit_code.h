/* The exit codes that scripts rely on. */
#pragma once

enum exit_code {
    EXIT_READY = 0,
    EXIT_NOT_READY = 1,
    EXIT_UNKNOWN = 2,
};
