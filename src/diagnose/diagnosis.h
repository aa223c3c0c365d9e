/* What rules read, and how they add findings. */
#pragma once

#include "base/json.h"
#include "knowledge/kinds.h"

enum severity { INFO, WARNING, ERROR };

struct diagnosis {
    const json_t *request, *facts;
    json_t *apis;    /* the facts of each API (survey/survey.h) but the app's ggml, as an array */
    json_t *devices; /* the facts of each device, with `card` and `status` */
    json_t *cards;   /* these two as in the report */
    json_t *findings;
    json_t *findings_by_key; /* an object that finding_with_key() keeps up to date; may be null */
    json_t *ggml;            /* what its backends would choose (diagnose/ggml.h) */
};

/* `scope` is what the finding is about, such as a device's id, and goes into its key; it may be
 * null. The strings after it fill the title, and end with a null pointer. */
json_t *finding_add(struct diagnosis *diagnosis, enum finding_kind kind, enum severity severity,
                    const char *scope, ...) __attribute__((sentinel));

/* Each gives null if there is none. */
json_t *finding_with_key(const struct diagnosis *diagnosis, const char *key);
json_t *cause_of_finding(const struct diagnosis *diagnosis, const json_t *finding);

/* The finding of this kind and scope, or null. */
json_t *finding_with_scope(const struct diagnosis *diagnosis, enum finding_kind kind,
                           const char *scope);

/* As finding_add(), but one fault seen in several places gives one finding. */
json_t *finding_once(struct diagnosis *diagnosis, enum finding_kind kind, enum severity severity,
                     const char *scope, const char *first, const char *second);

/* A finding about one device, which is the title's first argument. `detail` is the second, or null.
 */
json_t *finding_add_for_device(struct diagnosis *diagnosis, enum finding_kind kind,
                               enum severity severity, const json_t *device, const char *detail);

void finding_evidence(json_t *finding, const char *pattern, ...) PRINTF_LIKE(2, 3);

/* Adds a fix and returns it. `command` may be null; every word in it that does not come from doctor
 * has been through shell_quote(). A finding without fixes gets the catalogue's remedy. */
json_t *finding_fix(json_t *finding, const char *command, const char *text_pattern, ...)
    PRINTF_LIKE(3, 4);

/* Makes `finding` a consequence of `cause`, unless either is null, it has a cause already, or that
 * would close a circle. */
void finding_blame(const struct diagnosis *diagnosis, json_t *finding, const json_t *cause);

bool finding_is(const json_t *finding, enum finding_kind kind);
enum finding_kind finding_kind_of(const json_t *finding);
/* An error or warning that says what was seen, and has no cause yet. */
bool finding_is_open_symptom(const json_t *finding);
/* Whether its evidence or output has this text. */
bool finding_mentions(const json_t *finding, const char *text);
enum severity finding_severity(const json_t *finding);
void finding_set_severity(json_t *finding, enum severity severity);

/* The first finding of this kind, or null. */
json_t *finding_of_kind(const struct diagnosis *diagnosis, enum finding_kind kind);

/* The finding at the start of this one's chain of causes, which may be itself. */
json_t *finding_root(const struct diagnosis *diagnosis, const json_t *finding);

/* The facts of an API, or null if it was not examined. */
json_t *diagnosis_api(const struct diagnosis *diagnosis, const char *id);

/* Whether devices were meant to be checked, and not only listed or inspected. */
bool diagnosis_runs_kernels(const struct diagnosis *diagnosis);

/* Whether a device passed in the environment as given. */
bool device_is_ready(const json_t *device);

/* Whether any API has a ready device on the card with this key. */
bool card_is_ready(const struct diagnosis *diagnosis, const char *key);
