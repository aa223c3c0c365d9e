/* Drafts of the symptoms that several rules observe. */
#pragma once

#include "diagnose/rules/proposals.h"

/* A driver-crash or driver-hang for a run that died. `device` may be null, and `library` "". */
struct finding *add_death(const struct diagnosis *diagnosis, const char *api, const char *library,
                          const struct device *device, struct run run);

/* A backend-init-failed for a run that died. `backend` is "" for ggml as a whole. */
struct finding *add_backend_death(const struct diagnosis *diagnosis, const char *backend,
                                  const char *library, struct run run);

/* The check-incomplete that all rules share. The first reason makes its title. */
struct finding *add_incomplete(const struct diagnosis *diagnosis, const char *reason);
const char *why_cut_short(struct run run);

/* What a call that returned an error at this step of a worker comes to. */
enum finding_kind kind_of_failed_step(const char *step);

/* The library of the device's driver, or else of the one that is innermost on the run's stack. */
const char *library_at_fault(const struct diagnosis *diagnosis, const struct device *device,
                             struct run run);

/* Judges how an entry of facts.memory (examine/memory.h) ended, and returns the finding
 * about a driver that failed, if there is one. Memory that ran out under the run is no fault, but
 * leaves the question open. `what` names the run, and starts a sentence. */
struct finding *judge_ending(const struct diagnosis *diagnosis, const struct device *device,
                             struct run run, const char *what);

/* Flags all of the running rule's drafts as `of_heavy_test`. */
void mark_drafts_as_heavy(const struct diagnosis *diagnosis);

/* The check that tells most about a device that failed. */
struct run worst_check(const struct device *device);

/* Whether a check of one of the app's devices died before it came to compute. */
bool died_at_start(struct run check);
