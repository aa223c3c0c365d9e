/* Commands that run side by side, each from a worker of its own.
 *
 * A job is a run (worker/pool.h) with `command` and `step`, and in its `result`:
 *   not_started?, status?, signal?   why the command did not start, or how it ended
 *   lines[]?    the first lines that it printed
 *   errors[]?   the first ones that speak of an error
 *   said_WORD?  the rest of a line that starts with "doctor-WORD " */
#pragma once

#include "worker/pool.h"

/* A compiler prints nothing while it works, so it gets this many times a driver's --timeout. */
#define COMPILER_PATIENCE 10

/* A pool for jobs, in which a command may be silent for `patience` times the usual limit. Their
 * runs are final after pool_free(). */
struct pool *jobs_begin(const struct pool_settings *settings, double patience);

/* Returns the job, which the caller owns. `environment` (os/environment.h) may be null. */
json_t *job_start(struct pool *pool, const json_t *command, const json_t *environment,
                  const char *step, const char *subject);

/* Whether the command ran to its end with status 0. */
bool job_succeeded(const json_t *job);

/* Appends the words that a shell would make of `text` to an array. Nothing is expanded. */
void add_words(json_t *command, const char *text);

/* Appends one word. */
void add_word(json_t *command, const char *word);
