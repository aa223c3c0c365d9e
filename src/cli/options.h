/* The command line. */
#pragma once

#include "render/render.h"
#include "tensor/cases.h"

enum command { COMMAND_CHECK, COMMAND_DEVICES, COMMAND_HELP, COMMAND_VERSION };

struct options {
    enum command command;
    enum level level;
    uint64_t seed;
    double timeout, deadline; /* in seconds; 0 is no deadline */
    const char *label;
    const struct report_format *format;
    struct strings devices, requirements, waivers, files;
    bool verbose, strict, no_load;
};

/* Returns null, or what is wrong and what was probably meant, which the caller frees. */
char *options_parse(int argc, char **argv, struct options *options_ret);

void options_release(struct options *options);

/* The report's `request`. */
json_t *options_to_request(const struct options *options);

void options_help(struct text *out);
