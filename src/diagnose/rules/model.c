/* Whether the model of --model will load and run. */
#include "diagnose/rules/model.h"

#include <stdlib.h>
#include <string.h>

#include "diagnose/rules/causes.h"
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
    FOR_EACH (entry, known && !same(model->format, "safetensors") ? model->types : NULL) {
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

/* These name no cause, so they count only beside a model that is seen to be at fault. */
static bool says_that_loading_failed(const struct finding *crash)
{
    return finding_says(crash, "error loading model") ||
           finding_says(crash, "failed to load model") || finding_says(crash, "gguf_init") ||
           finding_says(crash, "GGUF split");
}

static bool follows_from(const struct finding *crash, enum finding_kind fault)
{
    bool lacked_memory = crash->kind == PROGRAM_KILLED
                             ? crash->severity == ERROR
                             : string_is(crash->crash, "signal", "SIGKILL") ||
                                   finding_says(crash, "out of memory") ||
                                   finding_says(crash, "failed to allocate");
    if (fault == MODEL_DOES_NOT_FIT)
        return lacked_memory || words_suggest(crash, fault);
    return (fault == MODEL_DAMAGED || fault == MODEL_TYPE_UNKNOWN) &&
           (says_that_loading_failed(crash) || words_suggest(crash, fault));
}

static void explain_crash(const struct diagnosis *diagnosis)
{
    FOR_ALL (crash, diagnosis->findings)
        FOR_ALL (draft, diagnosis->proposal->drafts)
            if ((crash->kind == PROGRAM_CRASH || crash->kind == PROGRAM_KILLED) &&
                follows_from(crash, draft->finding.kind))
                finding_blame(diagnosis, crash, &draft->finding);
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
