/* The commands. Each prints its result and returns the exit code. */
#pragma once

#include "base/exit_code.h"
#include "cli/options.h"

/* `doctor` and `doctor devices`. */
enum exit_code command_check(const struct options *options);
enum exit_code command_env(const struct options *options);
enum exit_code command_explain(const struct options *options);

/* Returns the program's status. */
int command_run(const struct options *options);

/* Says why and returns false, if one of the files of -o cannot be written. */
bool files_are_writable(const struct strings *files);
bool write_files(const struct strings *files, const json_t *report);

enum exit_code exit_code_of_verdict(const json_t *report);
