/* What the knowledge base makes of a failure's own words. */
#include <string.h>

#include "diagnose/rules/causes.h"
#include "diagnose/rules/program.h"
#include "diagnose/rules/rules.h"
#include "logs/findings.h"

/* The first message that tells what went wrong, or null. Which devices there are, the live checks
 * know better than a message that misses one. */
static const struct log_finding *telling_message(const struct log_findings *found)
{
    for (const struct log_finding *one = found->items; one && one < found->items + found->count;
         one++)
        if (one->message->role == ROLE_FAILURE && !one->message->is_absence)
            return one;
    return NULL;
}

/* How llama.cpp would have begun a line about this exception. The exception may have no text, and
 * the program may die before its logger's thread has printed. The caller frees it. */
static char *line_of_thrower(const json_t *crash)
{
    const char *function = get_string(json_array_get(get(crash, "frames"), 0), "function");
    return string_is(crash, "kind", "exception")
               ? format("%.*s: error: exception", (int)strcspn(function, "("), function)
               : must_copy("");
}

/* An exception that the program caught and got over is not among these words. */
static struct log_findings messages_of(const struct finding *finding)
{
    if (finding->kind != PROGRAM_CRASH || finding->cause)
        return (struct log_findings){0};
    AUTO_FREE char *thrown = line_of_thrower(finding->crash);
    AUTO_FREE char *words =
        format("%s\n%s\n%s\n%s", finding->output, get_string(finding->crash, "message"),
               get_string(finding->crash, "printed"), thrown);
    return log_findings_in_text(trim(words));
}

bool says_what_went_wrong(const struct finding *crash)
{
    AUTO_LOG_FINDINGS struct log_findings found = messages_of(crash);
    return telling_message(&found);
}

bool words_suggest(const struct finding *symptom, enum finding_kind kind)
{
    AUTO_FREE char *words = finding_words(symptom);
    return text_suggests(trim(words), kind);
}

static void describe(struct finding *finding, const struct message *message)
{
    finding_evidence(finding, "Its message is a known one: %s.", message->title);
    if (message->detail)
        finding_evidence(finding, "%s", message->detail);
}

/* A program's failure that no live check explains gets the cause that `doctor explain` would name.
 * It is a note until it takes the severity of the crash. */
void rule_message_causes(const struct diagnosis *diagnosis)
{
    FOR_ALL (crash, diagnosis->findings) {

        AUTO_LOG_FINDINGS struct log_findings found = messages_of(crash);
        const struct log_finding *known = telling_message(&found);
        if (!known || !known->is_likely || known->kind == PROGRAM_CRASH)
            continue;
        struct finding *cause =
            finding_candidate(diagnosis, known->kind, INFO, "program", NULL, NULL);
        cause->title = kind_rows[known->kind].as_cause;
        cause->link = "program";
        describe(cause, known->message);
        finding_fix(cause, NULL, "%s",
                    message_fix(known->message, known->kind, diagnosis_platform(diagnosis)));
        finding_blame(diagnosis, crash, cause);
    }
}

/* Where no cause stands out, the advice for the most usual one still beats the general remedy. */
void rule_message_advice(const struct diagnosis *diagnosis)
{
    FOR_ALL (crash, diagnosis->findings) {
        AUTO_LOG_FINDINGS struct log_findings found = messages_of(crash);
        const struct log_finding *known = telling_message(&found);
        if (!known || crash->fixes.count)
            continue;
        enum finding_kind best = known->causes[0].kind;
        struct finding *amendment = finding_amend(diagnosis, crash);
        describe(amendment, known->message);
        if (best != PROGRAM_CRASH)
            finding_evidence(amendment, "Its most usual cause: %s.", kind_rows[best].as_cause);
        finding_fix(amendment, NULL, "%s",
                    message_fix(known->message, best, diagnosis_platform(diagnosis)));
    }
}
