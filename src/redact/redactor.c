#include "redact/redactor.h"

#include <string.h>

#include "redact/lexicon.h"
#include "redact/vocabulary.h"

/* A shorter value after a label may be a word of a message, which must not vanish everywhere. */
#define SHORTEST_LEARNED 12

struct redactor redactor_new(const json_t *report, bool is_own_machine, char *const *program)
{
    bool is_redacted = get_flag(report, "redacted");
    struct redactor redactor = {.is_own_machine = is_own_machine || is_redacted,
                                .vocabulary = vocabulary_of(report),
                                .names = json_object(),
                                .pieces = json_object(),
                                .numbers = json_object(),
                                .numbers_in_use = json_object(),
                                .versions = json_object()};
    if (is_redacted)
        return redactor;
    redactor.identity = os_identity();
    learn_own_names(&redactor);
    learn_secret_variables(&redactor);
    learn_secret_arguments(&redactor, program);
    return redactor;
}

void redactor_release(struct redactor *redactor)
{
    identity_release(&redactor->identity);
    json_decref(redactor->vocabulary);
    json_decref(redactor->names);
    json_decref(redactor->pieces);
    json_decref(redactor->numbers);
    json_decref(redactor->numbers_in_use);
    json_decref(redactor->versions);
    free(redactor->foreign_home);
}

static void learn_numbers_in_use(struct redactor *redactor, const char *text)
{
    for (const char *at = text; (at = strchr(at, '<')); at++) {
        const char *dash = memchr(at, '-', placeholder_length(at));
        if (!dash)
            continue;
        AUTO_FREE char *kind = must_copy_bytes(at + 1, (size_t)(dash - at - 1));
        long long number = strtoll(dash + 1, NULL, 10);
        if (number > get_integer(redactor->numbers_in_use, kind) && number < INT32_MAX)
            set_integer(redactor->numbers_in_use, kind, number);
    }
}

void redactor_learn(struct redactor *redactor, const char *text, bool may_be_the_authors)
{
    learn_homes(redactor, text, may_be_the_authors);
    learn_numbers_in_use(redactor, text);
    AUTO_SCAN struct scan scan = scan_of(text);
    find_labelled_values(&scan);
    find_hosts(redactor, &scan);
    for (size_t i = 0; i < scan.count; i++) {
        const struct span *span = &scan.spans[i];
        size_t length = span->end - span->start;
        if (span->kind == HIDDEN_USER || span->kind == HIDDEN_HOST)
            learn_name(redactor, text + span->start, length, span->kind);
        else if (span->kind != HIDDEN_UUID && length >= SHORTEST_LEARNED)
            learn_secret(redactor, text + span->start, length, span->kind);
    }
}

void redactor_search(const struct redactor *redactor, struct scan *scan)
{
    find_homes(redactor, scan);
    find_names(redactor, scan);
    find_addresses(redactor, scan);
    find_hosts(redactor, scan);
    find_labelled_values(scan);
    find_private_values(scan);
    find_credentials(scan);
    find_secrets(redactor, scan);
    scan_settle(scan);
}

char *redactor_numbered(struct redactor *redactor, const char *kind, const char *value)
{
    json_t *known = get(redactor->numbers, kind);
    known = known ? known : set(redactor->numbers, kind, json_object());
    if (!json_object_get(known, value))
        json_object_set_new_nocheck(known, value,
                                    json_integer((json_int_t)json_object_size(known) + 1));
    return format("<%s-%lld>", kind,
                  get_integer(redactor->numbers_in_use, kind) +
                      json_integer_value(json_object_get(known, value)));
}

char *redactor_placeholder(struct redactor *redactor, const struct scan *scan,
                           const struct span *span)
{
    static const char *const kinds[] = {
        [HIDDEN_USER] = "user",     [HIDDEN_HOST] = "host",       [HIDDEN_UUID] = "uuid",
        [HIDDEN_SERIAL] = "serial", [HIDDEN_ADDRESS] = "address", [HIDDEN_EMAIL] = "email",
        [HIDDEN_SECRET] = "secret", [HIDDEN_PROMPT] = "prompt",   [HIDDEN_TEXT] = "text"};
    AUTO_FREE char *value = must_copy_bytes(scan->text + span->start, span->end - span->start);
    const char *own = redactor->identity.user;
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
    return redactor_numbered(redactor, kinds[span->kind], value);
}

char *redactor_replace(struct redactor *redactor, const struct scan *scan)
{
    struct text out = {0};
    size_t done = 0;
    for (size_t i = 0; i < scan->count; i++) {
        AUTO_FREE char *placeholder = redactor_placeholder(redactor, scan, &scan->spans[i]);
        text_add_bytes(&out, scan->text + done, scan->spans[i].start - done);
        text_add(&out, placeholder);
        done = scan->spans[i].end;
    }
    text_add(&out, scan->text + done);
    return text_take(&out);
}

char *redactor_redact(struct redactor *redactor, const char *text, bool is_version)
{
    AUTO_SCAN struct scan scan = scan_of(text);
    scan.is_version = is_version;
    redactor_search(redactor, &scan);
    return redactor_replace(redactor, &scan);
}
