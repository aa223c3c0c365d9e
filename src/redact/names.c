/* A name of its own kind is hidden wherever it stands as a word. One that is also a common word is
 * hidden only where the text says that it is a name. */
#include <string.h>

#include "redact/redactor.h"
#include "redact/vocabulary.h"

#define LONGEST_NAME 64
#define LONGEST_LABEL 63
#define MOST_LABELS 8
/* Shorter names turn up by chance as parts of identifiers. */
#define SHORTEST_IN_IDENTIFIER 5

void learn_name(struct redactor *redactor, const char *name, size_t length, enum hidden kind)
{
    if (!length || length > LONGEST_NAME)
        return;
    AUTO_FREE char *lower = lower_case_copy(name, length);
    if (json_object_get(redactor->names, lower) || starts_with(lower, "localhost"))
        return;
    json_object_set_new_nocheck(redactor->names, lower, json_integer(kind));
    redactor->name_lengths |= UINT64_C(1) << (length - 1);
}

void learn_own_names(struct redactor *redactor)
{
    FOR_EACH_STRING (user, redactor->identity.users)
        learn_name(redactor, user, strlen(user), HIDDEN_USER);
    FOR_EACH_STRING (host, redactor->identity.hosts) {
        learn_name(redactor, host, strlen(host), HIDDEN_HOST);
        learn_name(redactor, host, strcspn(host, "."), HIDDEN_HOST);
    }
    FOR_EACH_STRING (person, redactor->identity.people) {
        learn_name(redactor, person, strlen(person), HIDDEN_USER);
        AUTO_STRINGS struct strings parts = strings_split(person, " ");
        FOR_EACH_STRING (part, parts)
            if (*part != lower_case(*part) || !is_letter(*part))
                learn_name(redactor, part, strlen(part), HIDDEN_USER);
    }
}

/* The longest name that is a whole word at `at`, copied in lower case; or null. */
static const json_t *name_at(const struct redactor *redactor, const struct scan *scan, size_t at,
                             char name_ret[LONGEST_NAME + 1])
{
    const char *text = scan->text + at;
    size_t room = scan->length - at;
    for (uint64_t lengths = redactor->name_lengths; lengths;) {
        size_t length = LONGEST_NAME - (size_t)__builtin_clzll(lengths);
        lengths ^= UINT64_C(1) << (length - 1);
        if (length > room || is_alphanumeric(text[length]))
            continue;
        for (size_t i = 0; i < length; i++)
            name_ret[i] = lower_case(text[i]);
        name_ret[length] = '\0';
        const json_t *kind = json_object_get(redactor->names, name_ret);
        if (kind)
            return kind;
    }
    return NULL;
}

/* One label alone is more likely a file's extension. */
static size_t domain_length(const char *text)
{
    size_t length = 0;
    size_t labels = 0;
    for (; labels < MOST_LABELS && text[length] == '.' && is_letter(text[length + 1]); labels++)
        length += 1 + run_length(text + length + 1, "-", LONGEST_LABEL);
    AUTO_FREE char *domain = lower_case_copy(text, length);
    return labels > 1 || contains_word(".local .lan .localdomain .internal .home", domain) ? length
                                                                                           : 0;
}

static bool stands_alone(const struct scan *scan, size_t at, size_t length)
{
    const char *after = scan->text + at + length;
    return !is_one_of(scan_before(scan, at, 1), "-_.") && !is_one_of(*after, "-_") &&
           !(*after == '.' && is_alphanumeric(after[1]));
}

static bool is_called_a_name(const struct scan *scan, size_t at, size_t length, enum hidden kind)
{
    char word[WORD_SIZE];
    size_t start = scan_word_before(scan, at, word);
    const char *gap = scan->text + start + strlen(word);
    if (kind == HIDDEN_USER && is_one_of(*gap, "/\\"))
        return contains_word("home homes users media scratch", word);
    /* "user error" and "host memory" are prose. */
    bool is_field = is_one_of(*gap, "=:") || is_one_of(scan_before(scan, at, 1), "\"'");
    return (is_field && contains_word(kind == HIDDEN_USER ? "user login owner" : "host", word)) ||
           (kind == HIDDEN_USER && scan->text[at + length] == '@');
}

void find_names(const struct redactor *redactor, struct scan *scan)
{
    size_t after_user = SIZE_MAX; /* where the host of user@host starts */
    for (size_t at = 0; at < scan->length; at++) {
        char name[LONGEST_NAME + 1];
        const json_t *found = scan->text[at] != ' ' && scan_starts_word(scan, at)
                                  ? name_at(redactor, scan, at, name)
                                  : NULL;
        if (!found)
            continue;
        enum hidden kind = at == after_user ? HIDDEN_HOST : (enum hidden)json_integer_value(found);
        size_t length = strlen(name);
        bool is_in_identifier = scan_before(scan, at, 1) == '_' || scan->text[at + length] == '_';
        bool is_name = vocabulary_has(redactor->vocabulary, name)
                           ? stands_alone(scan, at, length) &&
                                 (at == after_user || is_called_a_name(scan, at, length, kind))
                           : !is_in_identifier || length >= SHORTEST_IN_IDENTIFIER;
        if (!is_name)
            continue;
        length += kind == HIDDEN_HOST ? domain_length(scan->text + at + length) : 0;
        scan_hide(scan, at, length, kind);
        if (scan->text[at + length] == '@')
            after_user = at + length + 1;
        at += length - 1;
    }
}
