#include "diagnose/election.h"

#include <stdlib.h>
#include <string.h>

#include "diagnose/situation/reach.h"

/* Copies are numbered in turn, so bisection finds the next number. */
static void make_key_unique(const struct diagnosis *diagnosis, struct finding *finding)
{
    const char *plain = finding->key;
    if (!finding_with_key(diagnosis, plain))
        return;
    int taken = 1, vacant = 0;
    while (vacant != taken + 1) {
        int copy = vacant ? (taken + vacant) / 2 : 2 * taken;
        AUTO_FREE char *key = format("%s#%d", plain, copy);
        *(finding_with_key(diagnosis, key) ? &taken : &vacant) = copy;
    }
    finding->key = finding_text(finding, "%s#%d", plain, vacant);
}

static void insert(struct diagnosis *diagnosis, struct finding *finding)
{
    make_key_unique(diagnosis, finding);
    finding_index_add(diagnosis->findings_by_key, finding);
    LIST_ADD(diagnosis->findings, finding);
    struct finding **place = diagnosis->findings.items + diagnosis->findings.count - 1;
    for (; place > diagnosis->findings.items && place[-1]->kind > finding->kind; place--)
        place[0] = place[-1];
    *place = finding;
}

static void drop_fixes(struct finding *finding)
{
    while (finding->fixes.count)
        finding_remove_fix(finding, 0);
}

struct finding *adopt(struct diagnosis *diagnosis, const struct finding *proposed)
{
    struct draft *draft = (struct draft *)proposed;
    if (draft->adopted)
        return draft->adopted;
    struct finding *finding = draft->role == SEPARATE
                                  ? NULL
                                  : finding_index_get(diagnosis->findings_by_key, proposed->key);
    draft->adopted = finding ? finding : &draft->finding;
    if (!finding) {
        /* The rule's claim is still to be granted. */
        draft->finding.cause = NULL;
        insert(diagnosis, &draft->finding);
        return draft->adopted;
    }
    if (draft->replaces_fixes)
        drop_fixes(finding);
    if (draft->role == CANDIDATE && finding->fixes.count)
        drop_fixes(&draft->finding);
    if (draft->role == AMENDMENT && *proposed->standing)
        finding->standing = proposed->standing;
    if (draft->role == AMENDMENT && *proposed->title)
        finding->title = proposed->title;
    finding_merge(finding, &draft->finding);
    return finding;
}

void set_cause(struct finding *symptom, struct finding *cause)
{
    if (symptom->cause || finding_root(cause) == symptom)
        return;
    symptom->cause = cause;
    LIST_ADD(cause->consequences, (const struct finding *)symptom);
}

void add_explained_gap(struct finding *cause, struct gap gap)
{
    FOR_ALL (known, cause->explains)
        if (known->card == gap.card && same(known->api, gap.api))
            return;
    LIST_ADD(cause->explains, (struct gap *)memcpy(must_alloc(1, sizeof gap), &gap, sizeof gap));
    cause->card = cause->card ? cause->card : gap.card;
}

struct ballot {
    const struct claim *claim;
    size_t place;
};

static int by_chain(const void *first, const void *second)
{
    const struct ballot *a = first, *b = second;
    if (a->claim->cause->kind != b->claim->cause->kind)
        return a->claim->cause->kind < b->claim->cause->kind ? -1 : 1;
    if (a->claim->is_secondary != b->claim->is_secondary)
        return a->claim->is_secondary ? 1 : -1;
    return a->place < b->place ? -1 : a->place > b->place;
}

/* Only so that a finding to which several rules add reads the same every time. */
static int by_name(const void *first, const void *second)
{
    const struct proposal *const *a = first, *const *b = second;
    return strcmp((*a)->rule->name, (*b)->rule->name);
}

static void grant(struct diagnosis *diagnosis, const struct claim *claim)
{
    if (claim->is_secondary && !((const struct draft *)claim->cause)->adopted)
        return;
    struct finding *symptom = claim->symptom ? adopt(diagnosis, claim->symptom) : NULL;
    if (symptom && !symptom->cause) {
        set_cause(symptom, adopt(diagnosis, claim->cause));
        return;
    }
    /* Another draft of the winner may have more evidence. */
    const struct finding *winner =
        symptom ? symptom->cause : stated_cause_of_gap(diagnosis, claim->gap.card, claim->gap.api);
    if (!winner)
        add_explained_gap(adopt(diagnosis, claim->cause), claim->gap);
    else if (same(winner->key, claim->cause->key))
        adopt(diagnosis, claim->cause);
}

void elect(struct diagnosis *diagnosis, const struct proposal *proposals, size_t count,
           enum phase phase, enum rank rank)
{
    LIST_OF(const struct proposal) equals = {0};
    size_t claims = 0;
    for (const struct proposal *proposal = proposals; proposal < proposals + count; proposal++) {
        if (proposal->rule->phase == phase && proposal->rule->rank == rank) {
            LIST_ADD(equals, proposal);
            claims += proposal->claims.count;
        }
    }
    if (!equals.items)
        return;
    qsort(equals.items, equals.count, sizeof(void *), by_name);
    AUTO_FREE struct ballot *ballots = must_alloc(claims + 1, sizeof *ballots);
    size_t cast = 0;
    FOR_ALL (proposal, equals) {
        FOR_ALL (claim, proposal->claims) {
            ballots[cast] = (struct ballot){claim, cast};
            cast += claim->symptom || !cause_of_gap(diagnosis, claim->gap.card, claim->gap.api);
        }
    }
    FOR_ALL (proposal, equals)
        FOR_ALL (draft, proposal->drafts)
            if (draft->role != CANDIDATE)
                adopt(diagnosis, &draft->finding);
    qsort(ballots, cast, sizeof *ballots, by_chain);
    for (size_t i = 0; i < cast; i++)
        grant(diagnosis, ballots[i].claim);
    free(equals.items);
}

void apply_limits(const struct proposal *proposal)
{
    FOR_ALL (draft, proposal->drafts)
        if (draft->adopted && draft->adopted->severity > draft->most) {
            draft->adopted->severity = draft->most;
            draft->adopted->weighed_down = true;
        }
}
