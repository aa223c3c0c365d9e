/* What the rules about an app's libraries share. Problems and hazards are those of app/app.h. */
#pragma once

#include "diagnose/rules/proposals.h"

struct app_fault {
    const json_t *problem;
    bool is_hazard;
};

/* The finding for this fault, made at the first call for a `group`. If the fault stops the host, it
 * is an error with the flag `stops_app`; if it stops a plugin, a note with `stops_plugins`; and a
 * hazard is a warning. In a build for another system, whose GPU is unknown, that note is an error.
 * The last two list the paths of the backends concerned in `backends`. */
struct finding *app_finding(const struct diagnosis *diagnosis, enum finding_kind kind,
                            struct app_fault fault, const char *group, const char *first,
                            const char *second);

/* Makes the finding one about the app, and lists the backend at this path in its `backends`. */
void app_finding_concerns(struct finding *finding, const char *backend_path);

/* Adds a line of evidence, unless the finding has enough of them. */
void app_evidence(struct finding *finding, const char *pattern, ...) PRINTF_LIKE(2, 3);

/* "llama-cli > libggml.so.0", the files that lead to the problem. The caller frees it. */
char *app_chain(const json_t *problem);

/* The first finding of this kind about the app, among the earlier ones and the rule's own; or null.
 */
const struct finding *app_finding_of_kind(const struct diagnosis *diagnosis,
                                          enum finding_kind kind);

/* Adds to the finding's `subjects`, and returns whether it was not there yet. */
bool is_new_subject(struct finding *finding, const char *subject);

/* `prefixes` are separated by spaces. */
bool starts_with_any(const char *name, const char *prefixes);

/* A library that is missing, or is there only for another processor. */
void app_judge_absence(const struct diagnosis *diagnosis, struct app_fault fault);

/* Says who needs an absent library, and returns whether it is the finding's first. */
bool app_add_need(struct finding *finding, const json_t *problem);
void app_add_other_releases(struct finding *finding, const json_t *problem);

/* What only Windows builds have. */
void app_judge_absent_dll(const struct diagnosis *diagnosis, struct app_fault fault);
void app_judge_non_ascii(const struct diagnosis *diagnosis, const json_t *hazard);
void app_judge_oneapi_dlls(const struct diagnosis *diagnosis, const json_t *runtime);
void app_advise_on_export(struct finding *finding, const json_t *problem);

/* Links between generations and mixed releases in one of the app's `sycl_runtimes`. */
void app_judge_oneapi(const struct diagnosis *diagnosis, const json_t *runtime);

/* Adds the fix of sourcing the first setvars.sh that is installed. */
void fix_by_setvars(const struct diagnosis *diagnosis, struct finding *finding);
