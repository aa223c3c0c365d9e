/* What a rule may do. It cannot change a finding: it writes drafts and claims, which count once its
 * phase is over (diagnose/election.h). */
#pragma once

#include "diagnose/situation/diagnosis.h"

/* A draft of a new finding. `scope` is what it is about, such as a device's id, and goes into its
 * key; it may be null. The strings after it fill the title, and end with a null pointer. */
struct finding *finding_add(const struct diagnosis *diagnosis, enum finding_kind kind,
                            enum severity severity, const char *scope, ...)
    __attribute__((sentinel));

/* As finding_add(), but one fault that is seen in several places, by any rules, gives one finding.
 */
struct finding *finding_once(const struct diagnosis *diagnosis, enum finding_kind kind,
                             enum severity severity, const char *scope, const char *first,
                             const char *second);

/* A draft of a cause that counts only if one of its claims wins. Those of one kind and scope that
 * do become one finding, with the fixes of the first. */
struct finding *finding_candidate(const struct diagnosis *diagnosis, enum finding_kind kind,
                                  enum severity severity, const char *scope, const char *first,
                                  const char *second);

/* A finding about one device, which is the title's first argument. `detail` is the second, or null.
 */
struct finding *finding_add_for_device(const struct diagnosis *diagnosis, enum finding_kind kind,
                                       enum severity severity, const struct device *device,
                                       const char *detail);

/* The same for a card, with the claim that this is why no API reaches it. */
struct finding *finding_add_for_card(const struct diagnosis *diagnosis, enum finding_kind kind,
                                     enum severity severity, const struct card *card,
                                     const char *detail);

/* An empty draft whose evidence, fixes and other members are added to a finding of an earlier
 * phase. A title or standing replaces the finding's, and a higher severity raises it. */
struct finding *finding_amend(const struct diagnosis *diagnosis, const struct finding *finding);

/* The same, but the finding loses the fixes that it had. */
struct finding *finding_amend_fixes(const struct diagnosis *diagnosis,
                                    const struct finding *finding);

/* Lowers an earlier phase's finding to this severity, whatever other rules raise it to. */
void finding_limit(const struct diagnosis *diagnosis, const struct finding *finding,
                   enum severity most);

/* Claims that `symptom` follows from `cause`, unless that is null. A draft has its cause at once.
 */
void finding_blame(const struct diagnosis *diagnosis, const struct finding *symptom,
                   const struct finding *cause);

/* Claims that `cause` is why the API does not reach the card; with the API "", why none does. */
void finding_explains(const struct diagnosis *diagnosis, const struct finding *cause,
                      const struct card *card, const char *api);

/* The same claim, but it is made only if another of the candidate's claims wins. */
void finding_also_explains(const struct diagnosis *diagnosis, const struct finding *cause,
                           const struct card *card, const char *api);

/* The running rule's own first draft of this kind and scope, or null. */
struct finding *own_draft(const struct diagnosis *diagnosis, enum finding_kind kind,
                          const char *scope);

/* Every finding is the first member of a draft. */
struct draft {
    struct finding finding;
    enum { SEPARATE, SHARED, CANDIDATE, AMENDMENT } role;
    enum severity most;
    bool replaces_fixes;
    struct finding *adopted; /* the finding that it became or joined */
};

struct claim {
    const struct finding *cause;
    const struct finding *symptom; /* null for a gap */
    struct gap gap;
    bool is_secondary;
};

/* All that one rule has proposed. Zero-initialise it. */
struct proposal {
    const struct rule *rule;
    LIST_OF(struct draft) drafts;
    LIST_OF(struct claim) claims;
    json_t *drafts_by_key;
};

/* Frees its drafts too, which may have become findings. */
void proposal_release(struct proposal *proposal);
