#include "redact/knowledge.h"

#include <string.h>

#include "redact/lexicon.h"
#include "redact/vocabulary.h"

/* A shorter value after a label may be a word of a message, which must not vanish everywhere. */
#define SHORTEST_LEARNED 12

struct knowledge knowledge_new(const json_t *report, bool is_own_machine, char *const *program)
{
    bool is_redacted = get_flag(report, "redacted");
    struct knowledge knowledge = {.is_own_machine = is_own_machine || is_redacted,
                                  .vocabulary = vocabulary_of(report),
                                  .names = json_object(),
                                  .pieces = json_object(),
                                  .numbers = json_object(),
                                  .numbers_in_use = json_object(),
                                  .versions = json_object()};
    if (is_redacted)
        return knowledge;
    knowledge.identity = os_identity();
    learn_own_names(&knowledge);
    learn_secret_variables(&knowledge);
    learn_secret_arguments(&knowledge, program);
    return knowledge;
}

void knowledge_release(struct knowledge *knowledge)
{
    identity_release(&knowledge->identity);
    json_decref(knowledge->vocabulary);
    json_decref(knowledge->names);
    json_decref(knowledge->pieces);
    json_decref(knowledge->numbers);
    json_decref(knowledge->numbers_in_use);
    json_decref(knowledge->versions);
    free(knowledge->foreign_home);
}

static void learn_numbers_in_use(struct knowledge *knowledge, const char *text)
{
    for (const char *at = text; (at = strchr(at, '<')); at++) {
        const char *dash = memchr(at, '-', placeholder_length(at));
        if (!dash)
            continue;
        AUTO_FREE char *kind = must_copy_bytes(at + 1, (size_t)(dash - at - 1));
        long long number = strtoll(dash + 1, NULL, 10);
        if (number > get_integer(knowledge->numbers_in_use, kind) && number < INT32_MAX)
            set_integer(knowledge->numbers_in_use, kind, number);
    }
}

void knowledge_learn(struct knowledge *knowledge, const char *text, bool may_be_the_authors)
{
    learn_homes(knowledge, text, may_be_the_authors);
    learn_numbers_in_use(knowledge, text);
    AUTO_SCAN struct scan scan = scan_of(text);
    find_labelled_values(&scan);
    find_hosts(knowledge, &scan);
    for (size_t i = 0; i < scan.count; i++) {
        const struct span *span = &scan.spans[i];
        size_t length = span->end - span->start;
        if (span->kind == HIDDEN_USER || span->kind == HIDDEN_HOST)
            learn_name(knowledge, text + span->start, length, span->kind);
        else if (span->kind != HIDDEN_UUID && length >= SHORTEST_LEARNED)
            learn_secret(knowledge, text + span->start, length, span->kind);
    }
}

void knowledge_search(const struct knowledge *knowledge, struct scan *scan)
{
    find_homes(knowledge, scan);
    find_names(knowledge, scan);
    find_addresses(knowledge, scan);
    find_hosts(knowledge, scan);
    find_labelled_values(scan);
    find_private_values(scan);
    find_credentials(scan);
    find_secrets(knowledge, scan);
    scan_settle(scan);
}

char *knowledge_numbered(struct knowledge *knowledge, const char *kind, const char *value)
{
    json_t *known = get(knowledge->numbers, kind);
    known = known ? known : set(knowledge->numbers, kind, json_object());
    if (!json_object_get(known, value))
        json_object_set_new_nocheck(known, value,
                                    json_integer((json_int_t)json_object_size(known) + 1));
    return format("<%s-%lld>", kind,
                  get_integer(knowledge->numbers_in_use, kind) +
                      json_integer_value(json_object_get(known, value)));
}

char *knowledge_placeholder(struct knowledge *knowledge, const struct scan *scan,
                            const struct span *span)
{
    static const char *const kinds[] = {
        [HIDDEN_USER] = "user",     [HIDDEN_HOST] = "host",       [HIDDEN_UUID] = "uuid",
        [HIDDEN_SERIAL] = "serial", [HIDDEN_ADDRESS] = "address", [HIDDEN_EMAIL] = "email",
        [HIDDEN_SECRET] = "secret", [HIDDEN_PROMPT] = "prompt",   [HIDDEN_TEXT] = "text"};
    AUTO_FREE char *value = must_copy_bytes(scan->text + span->start, span->end - span->start);
    const char *own = knowledge->identity.user;
    if (span->kind == HIDDEN_HOME)
        return must_copy("${HOME}");
    if (span->kind == HIDDEN_USER && own && same(value, own))
        return must_copy("${USER}");
    if (span->kind == HIDDEN_HOST || span->kind >= HIDDEN_SECRET)
        return format("<%s>", kinds[span->kind]);
    /* Tools differ in letter case, and in whether a UUID has dashes. */
    size_t length = 0;
    for (const char *at = value; *at; at++)
        if (*at != '-' || span->kind != HIDDEN_UUID)
            value[length++] = lower_case(*at);
    value[length] = '\0';
    return knowledge_numbered(knowledge, kinds[span->kind], value);
}

char *knowledge_replace(struct knowledge *knowledge, const struct scan *scan)
{
    struct text out = {0};
    size_t done = 0;
    for (size_t i = 0; i < scan->count; i++) {
        AUTO_FREE char *placeholder = knowledge_placeholder(knowledge, scan, &scan->spans[i]);
        text_add_bytes(&out, scan->text + done, scan->spans[i].start - done);
        text_add(&out, placeholder);
        done = scan->spans[i].end;
    }
    text_add(&out, scan->text + done);
    return text_take(&out);
}

char *knowledge_redact(struct knowledge *knowledge, const char *text, bool is_version)
{
    AUTO_SCAN struct scan scan = scan_of(text);
    scan.is_version = is_version;
    knowledge_search(knowledge, &scan);
    return knowledge_replace(knowledge, &scan);
}
