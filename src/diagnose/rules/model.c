/* Whether the model of --model will load and run. */
#include "diagnose/rules/model.h"

#include <string.h>

#include "diagnose/rules.h"
#include "tensor/catalogue.h"

/* How far beyond doctor's newest type a number may be and still be taken for ggml's own. */
#define NEXT_TYPES 32

/* The names of the types that the app's ggml knows, or null. */
static const json_t *types_of_app(const struct diagnosis *diagnosis)
{
    const json_t *ggml = diagnosis_api(diagnosis, "ggml");
    if (get_count(ggml, "listing.result.types"))
        return get(ggml, "listing.result.types");
    FOR_EACH (driver, get(ggml, "drivers"))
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

static void judge_types(struct diagnosis *diagnosis, const json_t *model, enum knowledge knowledge)
{
    const json_t *known = types_of_app(diagnosis);
    AUTO_TEXT struct text types = {0};
    long long bytes = 0;
    FOR_EACH (entry, known && string_is(model, "format", "gguf") ? get(model, "types") : NULL) {
        if (knowledge_of(known, get_string(entry, "type")) != knowledge)
            continue;
        text_add_item(&types, ", ", "%s", get_string(entry, "type"));
        bytes += get_integer(entry, "bytes");
    }
    if (!types.length)
        return;
    bool is_sure = knowledge == UNKNOWN;
    json_t *finding = finding_add(diagnosis, MODEL_TYPE_UNKNOWN, is_sure ? ERROR : WARNING, NULL,
                                  base_name(get_string(diagnosis->facts, "app.host")),
                                  is_sure ? "does not" : "may not", text_view(&types), NULL);
    finding_evidence(
        finding, "%s has %s of such weights, and ggml refuses a file with a type that it lacks.",
        base_name(get_string(model, "path")), size_text((uint64_t)bytes).text);
    if (!is_sure)
        finding_evidence(finding, "That number is newer than this doctor, was retired from ggml, "
                                  "or belongs to a fork of it.");
}

static bool mentions_any(const json_t *crash, const char *const *phrases)
{
    for (; *phrases; phrases++)
        if (finding_mentions(crash, *phrases))
            return true;
    return false;
}

static void explain_crash(struct diagnosis *diagnosis)
{
    static const char *const unloadable[] = {"error loading model", "failed to load model",
                                             "model is corrupted",  "GGUF split",
                                             "gguf_init",           NULL};
    static const char *const exhausted[] = {"out of memory", "failed to allocate",
                                            "OutOfDeviceMemory", "could not create a memory object",
                                            NULL};
    FOR_EACH (crash, diagnosis->findings) {
        if (finding_is(crash, PROGRAM_KILLED) && finding_severity(crash) == ERROR)
            finding_blame(diagnosis, crash, finding_of_kind(diagnosis, MODEL_DOES_NOT_FIT));
        if (!finding_is(crash, PROGRAM_CRASH))
            continue;
        if (mentions_any(crash, unloadable)) {
            finding_blame(diagnosis, crash, finding_of_kind(diagnosis, MODEL_DAMAGED));
            finding_blame(diagnosis, crash, finding_of_kind(diagnosis, MODEL_TYPE_UNKNOWN));
        }
        if (mentions_any(crash, exhausted) || string_is(crash, "crash.signal", "SIGKILL"))
            finding_blame(diagnosis, crash, finding_of_kind(diagnosis, MODEL_DOES_NOT_FIT));
    }
}

void rule_model(struct diagnosis *diagnosis)
{
    if (!has(diagnosis->request, "model"))
        return;
    json_t *model = get(diagnosis->facts, "model");
    if (!model) {
        finding_add(diagnosis, MODEL_DAMAGED, ERROR, NULL,
                    base_name(get_string(diagnosis->request, "model")), "can no longer be opened",
                    NULL);
    } else if (has(model, "damage")) {
        judge_model_damage(diagnosis, model);
    } else {
        judge_types(diagnosis, model, UNKNOWN);
        judge_types(diagnosis, model, DOUBTFUL);
        judge_model_memory(diagnosis, model);
    }
    explain_crash(diagnosis);
}
