/* Running experiments: surveys of one API in a changed environment. */
#pragma once

#include "survey/survey.h"

/* One API under experiment. */
struct subject {
    const struct api_probe *api;
    const json_t *baseline; /* its facts as things stand */
    json_t *goals;
};

struct bench {
    struct pool *pool;
    const json_t *report;
    struct subject *subjects;
    size_t subject_count;
};

/* Runs each of `experiments`, {api, environment, lists_only?, unconditional?}, that has no outcome.
 * Each gets an `outcome` ("worked" if it met a goal, "failed" or "unfinished"), the goals that it
 * `met`, and its `devices` as [{name, type, passed, failed}]. */
void bench_run(const struct bench *bench, const json_t *experiments);

/* More at once would only make each slower, and all of them miss the deadline together. */
#define TRIALS_AT_ONCE 6

/* Experiments that are under way. It must not be moved. */
struct trials {
    struct survey_batch batch;
    struct survey surveys[TRIALS_AT_ONCE];
    json_t *experiments[TRIALS_AT_ONCE];
    json_t *only_gpus;
};

/* The same for the first few, in two steps, between which the pool may do other work. */
void bench_begin(const struct bench *bench, const json_t *experiments, struct trials *trials_ret);
void bench_finish(const struct bench *bench, struct trials *trials);
