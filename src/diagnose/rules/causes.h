/* Drafts of causes that several rules, or an experiment, may come to. */
#pragma once

#include "diagnose/rules/proposals.h"

/* What an experiment that worked shows to be wrong, or null if it only works around a symptom. */
struct finding *cause_named_by(const struct diagnosis *diagnosis, const json_t *experiment,
                               bool cures_failure);

/* The candidate that this variable hides devices. */
struct finding *mask_candidate(const struct diagnosis *diagnosis, const char *variable);

/* The candidate that the folders of `facts.caches` which these changes of environment move cannot
 * be written. */
struct finding *cache_candidate(const struct diagnosis *diagnosis, const json_t *changes);

/* The finding that PoCL lists nothing for want of its cache, or null. */
const struct finding *why_pocl_lists_nothing(const struct diagnosis *diagnosis);

/* Adds what the process lacks, and a driver may have needed, to a fault's evidence. */
void evidence_of_resource_limits(const struct diagnosis *diagnosis, struct finding *finding);

/* The fault of the machine or of the app's files that leads to a symptom of the app; or null. */
const struct finding *cause_below_app(const struct diagnosis *diagnosis,
                                      const struct finding *symptom);

/* The severity that a finding keeps once it is weighed against what the user will run. */
enum severity weighed_severity(const struct diagnosis *diagnosis, const struct finding *finding);

/* Whether the knowledge base has this kind as a cause of what the failing software said. */
bool words_suggest(const struct finding *symptom, enum finding_kind kind);
