/* Output is cut at both ends and split into lines, so a value is known by every piece of it. Pieces
 * of prose are longer, or they would be found in other sentences. */
#include <string.h>

#include "base/secret_names.h"
#include "os/environment.h"
#include "os/files.h"
#include "redact/redactor.h"
#include "redact/vocabulary.h"

#define TOKEN_PIECE 10
#define PROSE_PIECE 24
#define SHORTEST_SECRET 4
/* Keeps a hostile report from filling the memory. What follows a label is hidden regardless. */
#define MOST_PIECES 400000
#define DEEPEST_SCRIPT 4
#define FEWEST_SPACES_IN_PROSE 3

static void add_piece(struct redactor *redactor, const char *piece, size_t length, enum hidden kind)
{
    AUTO_FREE char *key = must_copy_bytes(piece, length);
    if (json_object_size(redactor->pieces) < MOST_PIECES)
        json_object_set_new_nocheck(redactor->pieces, key, json_integer(kind));
}

static void learn_line(struct redactor *redactor, const char *line, enum hidden kind)
{
    size_t length = strlen(line);
    AUTO_FREE char *lower = lower_case_copy(line, length);
    bool is_number = strspn(line, "0123456789") == length;
    if (length < SHORTEST_SECRET || is_plain_setting(line, length) ||
        (!is_number && vocabulary_has(redactor->vocabulary, lower)))
        return;
    size_t piece = kind == HIDDEN_PROMPT || strchr(line, ' ') ? PROSE_PIECE : TOKEN_PIECE;
    for (size_t at = 0; at + piece <= length; at++)
        add_piece(redactor, line + at, piece, kind);
    if (length < piece) {
        add_piece(redactor, line, length, kind);
        redactor->short_lengths |= UINT32_C(1) << length;
    }
}

void learn_secret(struct redactor *redactor, const char *value, size_t length, enum hidden kind)
{
    AUTO_FREE char *copy = must_copy_bytes(value, length);
    AUTO_STRINGS struct strings lines = strings_split(copy, "\r\n");
    FOR_EACH_STRING (line, lines)
        learn_line(redactor, trim(line), kind);
}

static void learn_named(struct redactor *redactor, enum secrecy secrecy, const char *value)
{
    /* SSH_KEY may name a file, and a key in base 64 may start with a slash. */
    if (secrecy && !(*value == '/' && os_exists(value)))
        learn_secret(redactor, value, strlen(value),
                     secrecy == SECRECY_PROMPT ? HIDDEN_PROMPT : HIDDEN_SECRET);
}

/* As in https_proxy, or in -H 'Authorization: ...'. */
static void learn_parts(struct redactor *redactor, const char *value)
{
    AUTO_SCAN struct scan scan = scan_of(value);
    find_credentials(&scan);
    find_labelled_values(&scan);
    for (size_t i = 0; i < scan.count; i++) {
        const struct span *span = &scan.spans[i];
        if (span->kind >= HIDDEN_SECRET)
            learn_secret(redactor, value + span->start, span->end - span->start, span->kind);
    }
}

void learn_secret_variables(struct redactor *redactor)
{
    json_auto_t *variables = environment_variables(NULL);
    FOR_EACH_MEMBER (name, entry, variables) {
        const char *value = string_of(entry);
        learn_named(redactor, secrecy_of_name(name, strlen(name)), value);
        if (contains(value, "://") && contains(value, "@"))
            learn_parts(redactor, value);
    }
}

static enum secrecy secrecy_of_option(const char *option, size_t length)
{
    size_t dashes = strspn(option, "-");
    if (length == 2 && starts_with(option, "-p"))
        return SECRECY_PROMPT;
    if (length == 4 && (starts_with(option, "-sys") || starts_with(option, "-hft")))
        return option[1] == 's' ? SECRECY_PROMPT : SECRECY_SECRET;
    return secrecy_of_name(option + dashes, length - dashes);
}

/* `ollama run` takes its prompt without an option, and `sd -n` a negative one. */
static bool is_prose(const char *argument)
{
    size_t spaces = 0;
    for (const char *at = argument; *at; at++)
        spaces += *at == ' ';
    return spaces >= FEWEST_SPACES_IN_PROSE && *argument != '-' && !strpbrk(argument, "/\\");
}

static bool takes_script(const char *option)
{
    return (option[0] == '-' && option[1] != '-' && ends_with(option, "c")) ||
           same_ignoring_case(option, "-command") || same_ignoring_case(option, "/c");
}

static void learn_words(struct redactor *redactor, char *const *words, int depth)
{
    for (const char *previous = ""; words && *words; previous = *words++) {
        const char *word = *words;
        size_t name = run_length(word, "-_", strlen(word));
        bool is_value = *previous == '-' && !strchr(previous, '=') &&
                        (*word != '-' || strchr(word, ' ') != NULL);
        if (is_value)
            learn_named(redactor, secrecy_of_option(previous, strlen(previous)), word);
        if (word[name] == '=')
            learn_named(redactor, secrecy_of_option(word, name), word + name + 1);
        if (takes_script(previous) && depth < DEEPEST_SCRIPT) {
            AUTO_STRINGS struct strings inner = words_of_command(word);
            learn_words(redactor, inner.items, depth + 1);
        } else if (is_prose(word)) {
            learn_secret(redactor, word, strlen(word), HIDDEN_PROMPT);
        } else {
            learn_parts(redactor, word);
        }
    }
}

void learn_secret_arguments(struct redactor *redactor, char *const *arguments)
{
    learn_words(redactor, arguments, 0);
}

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static void hide_if_known(const struct redactor *redactor, struct scan *scan, size_t at,
                          size_t length)
{
    char piece[PROSE_PIECE + 1];
    memcpy(piece, scan->text + at, length);
    piece[length] = '\0';
    const json_t *kind = json_object_get(redactor->pieces, piece);
    if (!kind)
        return;
    size_t end = at + length;
    while (at && is_continuation(scan->text[at]))
        at--;
    while (end < at + 2 * (size_t)PROSE_PIECE && is_continuation(scan->text[end]))
        end++;
    struct span *last = scan->count ? &scan->spans[scan->count - 1] : NULL;
    if (last && last->kind == json_integer_value(kind) && last->start <= at && at <= last->end)
        last->end = end > last->end ? end : last->end;
    else
        scan_hide(scan, at, end - at, (enum hidden)json_integer_value(kind));
}

void find_secrets(const struct redactor *redactor, struct scan *scan)
{
    for (size_t at = 0; json_object_size(redactor->pieces) && at < scan->length; at++) {
        bool starts_word = redactor->short_lengths && scan_starts_word(scan, at);
        for (size_t length = SHORTEST_SECRET; length <= PROSE_PIECE && at + length <= scan->length;
             length++)
            if (length == TOKEN_PIECE || length == PROSE_PIECE ||
                (starts_word && redactor->short_lengths >> length & 1 &&
                 !is_alphanumeric(scan->text[at + length])))
                hide_if_known(redactor, scan, at, length);
    }
}
