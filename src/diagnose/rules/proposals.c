#include "diagnose/rules/proposals.h"

#include <string.h>

static struct draft *new_draft(const struct diagnosis *diagnosis, enum finding_kind kind,
                               enum severity severity, const char *key)
{
    struct draft *draft = must_alloc(1, sizeof *draft);
    finding_init(&draft->finding, kind, severity);
    draft->finding.key = finding_text(&draft->finding, "%s", key);
    draft->most = ERROR;
    LIST_ADD(diagnosis->proposal->drafts, draft);
    return draft;
}

static const char *title_of(struct finding *finding, va_list arguments)
{
    AUTO_TEXT struct text title = {0};
    const char *pattern = kind_rows[finding->kind].title;
    bool has_more = true;
    for (const char *open; (open = strchr(pattern, '{')); pattern = strchr(open, '}') + 1) {
        const char *argument = has_more ? va_arg(arguments, const char *) : NULL;
        has_more = argument != NULL;
        text_addf(&title, "%.*s%s", (int)(open - pattern), pattern, argument ? argument : "?");
    }
    return finding_text(finding, "%s%s", text_view(&title), pattern);
}

struct finding *finding_add(const struct diagnosis *diagnosis, enum finding_kind kind,
                            enum severity severity, const char *scope, ...)
{
    AUTO_FREE char *key = finding_key(kind, scope);
    struct finding *finding = &new_draft(diagnosis, kind, severity, key)->finding;
    va_list arguments;
    va_start(arguments, scope);
    finding->title = title_of(finding, arguments);
    va_end(arguments);
    json_t **index = &diagnosis->proposal->drafts_by_key;
    *index = *index ? *index : json_object();
    if (!finding_index_get(*index, key))
        finding_index_add(*index, finding);
    return finding;
}

struct finding *own_draft(const struct diagnosis *diagnosis, enum finding_kind kind,
                          const char *scope)
{
    AUTO_FREE char *key = finding_key(kind, scope);
    return finding_index_get(diagnosis->proposal->drafts_by_key, key);
}

struct finding *finding_once(const struct diagnosis *diagnosis, enum finding_kind kind,
                             enum severity severity, const char *scope, const char *first,
                             const char *second)
{
    struct finding *finding = own_draft(diagnosis, kind, scope);
    if (!finding || ((struct draft *)finding)->role == CANDIDATE) {
        finding = finding_add(diagnosis, kind, severity, scope, first, second, NULL);
        ((struct draft *)finding)->role = SHARED;
        finding_index_add(diagnosis->proposal->drafts_by_key, finding);
    }
    if (finding->severity < severity)
        finding->severity = severity;
    return finding;
}

struct finding *finding_candidate(const struct diagnosis *diagnosis, enum finding_kind kind,
                                  enum severity severity, const char *scope, const char *first,
                                  const char *second)
{
    struct finding *finding = finding_add(diagnosis, kind, severity, scope, first, second, NULL);
    ((struct draft *)finding)->role = CANDIDATE;
    return finding;
}

struct finding *finding_add_for_device(const struct diagnosis *diagnosis, enum finding_kind kind,
                                       enum severity severity, const struct device *device,
                                       const char *detail)
{
    AUTO_FREE char *label = format("%s (%s)", device->name, device->id);
    struct finding *finding =
        finding_add(diagnosis, kind, severity, device->id, label, detail, NULL);
    finding->device = device;
    finding->card = device->card;
    finding->api = device->api;
    finding->backend = device->is_apps ? device->backend : "";
    finding->library = device->is_apps ? device->library : device->driver;
    return finding;
}

struct finding *finding_add_for_card(const struct diagnosis *diagnosis, enum finding_kind kind,
                                     enum severity severity, const struct card *card,
                                     const char *detail)
{
    struct finding *finding =
        finding_add(diagnosis, kind, severity, card->pci, card->name, detail, NULL);
    finding->card = card;
    finding_explains(diagnosis, finding, card, "");
    return finding;
}

struct finding *finding_amend(const struct diagnosis *diagnosis, const struct finding *finding)
{
    struct draft *draft = new_draft(diagnosis, finding->kind, INFO, finding->key);
    draft->role = AMENDMENT;
    return &draft->finding;
}

struct finding *finding_amend_fixes(const struct diagnosis *diagnosis,
                                    const struct finding *finding)
{
    struct finding *amendment = finding_amend(diagnosis, finding);
    ((struct draft *)amendment)->replaces_fixes = true;
    return amendment;
}

void finding_limit(const struct diagnosis *diagnosis, const struct finding *finding,
                   enum severity most)
{
    ((struct draft *)finding_amend(diagnosis, finding))->most = most;
}

static void add_claim(const struct diagnosis *diagnosis, struct claim claim)
{
    LIST_ADD(diagnosis->proposal->claims,
             (struct claim *)memcpy(must_alloc(1, sizeof claim), &claim, sizeof claim));
}

void finding_blame(const struct diagnosis *diagnosis, const struct finding *symptom,
                   const struct finding *cause)
{
    if (!cause || symptom->cause || finding_root(cause) == symptom)
        return;
    add_claim(diagnosis, (struct claim){.cause = cause, .symptom = symptom});
    struct draft *draft = (struct draft *)symptom;
    if (!draft->adopted)
        draft->finding.cause = cause;
}

void finding_explains(const struct diagnosis *diagnosis, const struct finding *cause,
                      const struct card *card, const char *api)
{
    add_claim(diagnosis, (struct claim){.cause = cause, .gap = {card, api}});
}

void finding_also_explains(const struct diagnosis *diagnosis, const struct finding *cause,
                           const struct card *card, const char *api)
{
    add_claim(diagnosis, (struct claim){.cause = cause, .gap = {card, api}, .is_secondary = true});
}

void proposal_release(struct proposal *proposal)
{
    FOR_ALL_MUTABLE (draft, proposal->drafts)
        finding_release(&draft->finding);
    LIST_FREE(proposal->drafts);
    LIST_FREE(proposal->claims);
    json_decref(proposal->drafts_by_key);
}
