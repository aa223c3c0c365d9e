/* What differs between the apps of Linux and of Windows. */
#pragma once

#include "probes/common/probe.h"

struct app_format {
    /* Whether what the user named is in this format, when it is not in the system's own. */
    bool (*claims)(const char *given);
    /* Returns {given, path, program?, host} as in app/app.h, and whatever `make_layout` needs. Or
     * returns null and sets why, which the caller frees. */
    json_t *(*find_target)(const char *given, char **problem_ret);
    /* Those on which a layout depends, ended by a null pointer. */
    const char *const *variables;
    json_t *(*make_layout)(const json_t *target, const json_t *environment);
    /* As app_path_fix(). */
    json_t *(*path_fix)(const char *backend);
    /* Turns the layout as things stand into the result of app_inspect(). */
    void (*complete)(json_t *facts, const struct api_probe *const *apis);
};

/* Only the build for Linux has the first. */
extern const struct app_format elf_app_format, pe_app_format;
