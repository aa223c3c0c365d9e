/* The hang that a request to stop finds. The request may itself wake the program, so what counts is
 * how things stood as it came. */
#pragma once

#include "run/watch.h"

/* Zero-initialise the rest. */
struct interruption {
    hang_notice *tell;
    json_t *hang;
    double time;
    bool has_told;
};

/* Call whenever the stalls may have changed, at a request to stop, and at the end. Takes over
 * `hang`, which is stall_hang() of any process, or null. */
void interruption_update(struct interruption *interruption, json_t *hang, bool is_request);

/* Moves the hang, if there is one, into what watch_program() returns. */
void interruption_finish(struct interruption *interruption, json_t *last_hang, json_t *run);
