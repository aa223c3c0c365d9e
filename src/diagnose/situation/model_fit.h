/* Whether a model fits as the user's program would run it, and what would fit if it does not. */
#pragma once

#include "diagnose/situation/model_needs.h"

struct advice {
    struct placement placement;
    bool app_splits; /* the layers are only about those that the app will choose */
};

struct fit {
    const struct model *model;
    struct model_room room;
    long long all_layers;     /* none where there is no GPU */
    struct placement asked;   /* by the user, or by the app's defaults */
    struct placement run;     /* what the app makes of that, if it fits models by itself */
    struct model_needs needs; /* of `run` */
    enum { FITS, FITS_PARTLY, DOES_NOT_FIT, FIT_UNKNOWN } outcome;
    long long layers;     /* that go to GPUs at the context of `run`; -1 if nothing fits there */
    bool lacks_addresses; /* `run` exceeds `ulimit -v` */
    bool can_run;         /* with all that the user has set left as it is */

    struct advice advice[2]; /* the better one first */
    size_t advice_count;
    struct advice plan; /* what to run; its context is 0 if nothing is known to fit */

    struct placement unasked; /* the first that was weighed without an account of the app's */
};

/* The diagnosis must have a sound model. */
struct fit model_fit(const struct diagnosis *diagnosis);

/* What a placement takes of the host's memory, with the share of integrated GPUs. */
double model_host_load(const struct fit *fit, const struct model_needs *needs);

/* What it takes of the process's address space. */
double model_address_load(const struct fit *fit, const struct model_needs *needs);

/* The longest context, of all slots, that is within what the model was trained for. */
long long model_longest_context(const struct model *model);

/* Where it was meant to go, as in "on 2 GPUs". The caller frees it. */
char *describe_place(const struct fit *fit);
