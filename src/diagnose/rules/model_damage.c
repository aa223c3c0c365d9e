/* What is wrong with a model's files. */
#include <string.h>

#include "diagnose/rules/model.h"
#include "knowledge/wordings.h"

#define MOST_NAMED 8
#define DETAIL "{detail}"

static const struct model_damage *wording_of(const json_t *damage)
{
    const struct model_damage *row = model_damages;
    while (row + 1 < model_damages + model_damage_count && !string_is(damage, "kind", row->name))
        row++;
    return row;
}

static void add_sizes(struct finding *finding, const json_t *damage)
{
    uint64_t size = (uint64_t)get_integer(damage, "size");
    uint64_t expected = (uint64_t)get_integer(damage, "expected");
    if (string_is(damage, "kind", "lfs-pointer"))
        finding_evidence(finding, "It stands for a file of %s.", size_text(expected).text);
    else if (has(damage, "detail"))
        finding_evidence(finding, "It ends after %s, inside %s.", size_text(size).text,
                         get_string(damage, "detail"));
    else if (!expected)
        finding_evidence(finding, "It ends inside its header, after %s.", size_text(size).text);
    else
        finding_evidence(finding, "It lacks %s: it has %llu of %llu bytes.",
                         size_text(expected - size).text, (unsigned long long)size,
                         (unsigned long long)expected);
}

static void add_damage(const struct diagnosis *diagnosis, const json_t *damage)
{
    const struct model_damage *wording = wording_of(damage);
    const char *name = base_name(get_string(damage, "file"));
    struct finding *finding =
        finding_add(diagnosis, MODEL_DAMAGED, ERROR, name, name, wording->title, NULL);
    const char *slot = wording->evidence ? strstr(wording->evidence, DETAIL) : NULL;
    if (slot)
        finding_evidence(finding, "%.*s%s%s", (int)(slot - wording->evidence), wording->evidence,
                         get_string(damage, "detail"), slot + strlen(DETAIL));
    else if (wording->evidence)
        finding_evidence(finding, "%s", wording->evidence);
    else
        add_sizes(finding, damage);
    finding_fix(finding, NULL, "%s", wording->fix);
}

static void add_missing(const struct diagnosis *diagnosis, const struct model *model,
                        const struct strings *missing)
{
    const char *name = base_name(model->path);
    AUTO_FREE char *title = format("lacks %zu of its %lld parts", missing->count, model->files);
    struct finding *finding =
        finding_add(diagnosis, MODEL_DAMAGED, ERROR, "parts", name, title, NULL);
    for (size_t i = 0; i < missing->count && i < MOST_NAMED; i++)
        finding_evidence(finding, "%s is missing.", missing->items[i]);
    finding_fix(finding, NULL, "Download the missing parts into the same folder.");
}

void judge_model_damage(const struct diagnosis *diagnosis, const struct model *model)
{
    AUTO_STRINGS struct strings missing = {0};
    size_t named = 0;
    FOR_EACH (damage, model->damage) {
        if (string_is(damage, "kind", "missing"))
            strings_add(&missing, base_name(get_string(damage, "file")));
        else if (named++ < MOST_NAMED)
            add_damage(diagnosis, damage);
    }
    if (missing.count)
        add_missing(diagnosis, model, &missing);
}
