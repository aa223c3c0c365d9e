/* Whether the model of --model will load and run. */
#include "diagnose/rules/model.h"

#include <stdlib.h>
#include <string.h>

#include "diagnose/rules/rules.h"
#include "tensor/catalogue.h"

/* How far beyond doctor's newest type a number may be and still be taken for ggml's own. */
#define NEXT_TYPES 32

/* The names of the types that the app's ggml knows, or null. */
static const json_t *types_of_app(const struct diagnosis *diagnosis)
{
    const struct api *ggml = diagnosis_api(diagnosis, API_GGML);
    if (get_count(ggml->listing.result, "types"))
        return get(ggml->listing.result, "types");
    FOR_EACH (driver, ggml->drivers)
        if (get_count(driver, "listing.result.types"))
            return get(driver, "listing.result.types");
    return NULL;
}

enum knowledge { KNOWN, DOUBTFUL, UNKNOWN };

/* The app's list has only what doctor can name. ggml numbers new types in order, so an app that
 * lacks doctor's newest lacks the next ones too; one that has it may or may not. Other numbers were
 * retired, or are a fork's. */
static enum knowledge knowledge_of(const json_t *known, const char *type)
{
    const struct ggml_type_entry *newest = &ggml_types[ggml_type_count - 1];
    if (ggml_type_named(type))
        return array_has_string(known, type) ? KNOWN : UNKNOWN;
    long long id = strtoll(type + strcspn(type, " "), NULL, 10);
    if (id < newest->id || id > newest->id + NEXT_TYPES)
        return DOUBTFUL;
    return array_has_string(known, newest->name) ? DOUBTFUL : UNKNOWN;
}

static void judge_types(const struct diagnosis *diagnosis, const struct model *model,
                        enum knowledge knowledge)
{
    const json_t *known = types_of_app(diagnosis);
    AUTO_TEXT struct text types = {0};
    long long bytes = 0;
    FOR_EACH (entry, known && same(model->format, "gguf") ? model->types : NULL) {
        if (knowledge_of(known, get_string(entry, "type")) != knowledge)
            continue;
        text_add_item(&types, ", ", "%s", get_string(entry, "type"));
        bytes += get_integer(entry, "bytes");
    }
    if (!types.length)
        return;
    bool is_sure = knowledge == UNKNOWN;
    struct finding *finding = finding_add(
        diagnosis, MODEL_TYPE_UNKNOWN, is_sure ? ERROR : WARNING, NULL,
        base_name(diagnosis->app.host), is_sure ? "does not" : "may not", text_view(&types), NULL);
    finding_evidence(
        finding, "%s has %s of such weights, and ggml refuses a file with a type that it lacks.",
        base_name(model->path), size_text((uint64_t)bytes).text);
    if (!is_sure)
        finding_evidence(finding, "That number is newer than this doctor, was retired from ggml, "
                                  "or belongs to a fork of it.");
}

static bool says_any(const struct finding *crash, const char *const *phrases)
{
    for (; *phrases; phrases++)
        if (finding_says(crash, *phrases))
            return true;
    return false;
}

static const struct finding *own_of_kind(const struct diagnosis *diagnosis, enum finding_kind kind)
{
    FOR_ALL (draft, diagnosis->proposal->drafts)
        if (draft->finding.kind == kind)
            return &draft->finding;
    return NULL;
}

static void explain_crash(const struct diagnosis *diagnosis)
{
    static const char *const unloadable[] = {"error loading model", "failed to load model",
                                             "model is corrupted",  "GGUF split",
                                             "gguf_init",           NULL};
    static const char *const exhausted[] = {"out of memory", "failed to allocate",
                                            "OutOfDeviceMemory", "could not create a memory object",
                                            NULL};
    FOR_ALL (crash, diagnosis->findings) {
        if (crash->kind == PROGRAM_KILLED && crash->severity == ERROR)
            finding_blame(diagnosis, crash, own_of_kind(diagnosis, MODEL_DOES_NOT_FIT));
        if (crash->kind != PROGRAM_CRASH)
            continue;
        if (says_any(crash, unloadable)) {
            finding_blame(diagnosis, crash, own_of_kind(diagnosis, MODEL_DAMAGED));
            finding_blame(diagnosis, crash, own_of_kind(diagnosis, MODEL_TYPE_UNKNOWN));
        }
        if (says_any(crash, exhausted) || string_is(crash->crash, "signal", "SIGKILL"))
            finding_blame(diagnosis, crash, own_of_kind(diagnosis, MODEL_DOES_NOT_FIT));
    }
}

void rule_model(const struct diagnosis *diagnosis)
{
    if (!*diagnosis->request.model)
        return;
    const struct model *model = &diagnosis->model;
    if (!model->json) {
        finding_add(diagnosis, MODEL_DAMAGED, ERROR, NULL, base_name(diagnosis->request.model),
                    "can no longer be opened", NULL);
    } else if (model->damage) {
        judge_model_damage(diagnosis, model);
    } else {
        judge_types(diagnosis, model, UNKNOWN);
        judge_types(diagnosis, model, DOUBTFUL);
        judge_model_memory(diagnosis);
    }
    explain_crash(diagnosis);
}
