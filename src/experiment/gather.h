/* The changes of environment to try on one API. */
#pragma once

#include "probes/common/probe.h"
#include "probes/common/proposals.h"

/* Fills the list with what every API has in common, and with what this one's probe adds. */
void proposals_gather(struct proposals *proposals, const struct api_probe *api,
                      const json_t *facts);
