#include "redact/tokens.h"

#include <string.h>

#include "redact/scan.h"

/* These bound every look ahead, so that the time is linear. */
#define LONGEST_TOKEN 1024
#define LONGEST_CODE 1024
#define MOST_WORDS_OF_FOLDER 3

#define QUOTES "'\"`"
#define ENDS_PATH " \t\r\n,;:()[]<>{}|=" QUOTES
/* What one of these introduces is the name of a thing, which no lexicon can know. */
#define NAMING_WORDS                                                                               \
    "architecture arch type tensor key symbol function identifier file option argument flag "      \
    "library module named device filter model backend kernel op parameter variable attribute "     \
    "extension platform selector"
/* With a colon, these introduce what a program was given or has generated. */
#define WORDS_BEFORE_DATA                                                                          \
    "piece diff input output prompt content text body token word response request query"
#define KEYS_OF_ERRORS "error code message level time"

struct reader {
    const char *text;
    size_t known_start, known_end;
    size_t code_end; /* up to here the text is the program's source code */
    struct tokens tokens;
};

/* Typographic quotes, dashes and the like. */
static bool is_wide_sign(const char *text)
{
    return starts_with(text, "\xE2\x80") && text[2];
}

static size_t without_full_stops(const char *text, size_t length)
{
    while (length > 1 && text[length - 1] == '.')
        length--;
    return length;
}

/* Up to a space or a sign that no path of a message has. */
static size_t stretch_length(const char *text, size_t length)
{
    while (length < LONGEST_TOKEN && text[length]) {
        size_t placeholder = placeholder_length(text + length);
        if (!placeholder && is_one_of(text[length], ENDS_PATH))
            break;
        length += placeholder ? placeholder : 1;
    }
    return length;
}

/* Spaces count if the path goes on after them, as in C:\Program Files (x86)\Intel. */
static size_t path_length(const char *text)
{
    size_t scheme = run_length(text, "", strlen("https"));
    size_t length = stretch_length(text, text[scheme] == ':' ? scheme + 1 : 0);
    size_t words = 0;
    for (size_t at = length; at < LONGEST_TOKEN && words <= MOST_WORDS_OF_FOLDER;) {
        if (is_one_of(text[at], "/\\") && text[at - 1] != ' ') {
            at = length = stretch_length(text, at);
            words = 0;
        } else if (is_alphanumeric(text[at]) || is_one_of(text[at], " ()_-")) {
            words += text[at++] == ' ';
        } else {
            break;
        }
    }
    return without_full_stops(text, length);
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (length < LONGEST_TOKEN) {
        const char *at = text + length;
        if (length && starts_with(at, "::"))
            length += 2;
        else if (is_alphanumeric(*at) || is_one_of(*at, "_-") ||
                 ((unsigned char)*at >= 0x80 && !is_wide_sign(at)) ||
                 (length && is_one_of(*at, "./+") && (is_alphanumeric(at[1]) || at[1] == '_')) ||
                 (length && *at == '\'' && is_letter(at[-1]) && is_letter(at[1])))
            length++;
        else
            break;
    }
    return length;
}

static bool starts_like_ggml(const char *text)
{
    return starts_like(text, "ggml_") || starts_with(text, "llama_") ||
           starts_with(text, "whisper_");
}

/* A program that dies while it generates prints its message straight after the last word. Returns
 * the length of that word, or `length` if the text shows no seam. */
static size_t length_before_seam(const struct reader *reader, size_t start, size_t length)
{
    const char *text = reader->text + start;
    for (size_t at = 1; at < length && start + at <= reader->known_start; at++) {
        if (is_one_of(text[at - 1], "_:/\\") || (at == strlen("lib") && starts_with(text, "lib")))
            break;
        if (text[at] == '/' || starts_like_ggml(text + at) ||
            (start + at == reader->known_start && is_alphanumeric(text[at])))
            return at;
    }
    return length;
}

/* Returns false if none starts there. */
static bool read_token(const struct reader *reader, struct token *token)
{
    const char *text = reader->text + token->start;
    size_t length = starts_as_path(text) ? path_length(text) : placeholder_length(text);
    token->term = TERM_CODE;
    if (!length) {
        size_t word = word_length(text);
        size_t whole = word ? without_full_stops(text, stretch_length(text, 0)) : 0;
        /* The name of a file may have any character, but one that ends a sentence may not. */
        bool is_file = whole > word && is_one_of(text[word], "\\@~") && is_file_name(text, whole);
        length = length_before_seam(reader, token->start, is_file ? whole : word);
        token->term = length ? term_of(text, length) : TERM_UNKNOWN;
    }
    token->end = token->start + length;
    return length > 0;
}

static size_t length_through(const char *text, const char *end)
{
    size_t line = 0;
    while (line < LONGEST_CODE && text[line] && text[line] != '\n')
        line++;
    const char *found = *end ? find_in_bytes(text, line, end) : text + line;
    return found ? (size_t)(found - text) : 0;
}

/* Arguments have no quotation marks here, and no two words in a row. */
static size_t arguments_length(const char *text)
{
    size_t depth = 0;
    for (size_t at = 0; at < LONGEST_CODE && text[at] && !is_one_of(text[at], QUOTES "\n"); at++) {
        if (text[at] == ' ' && is_letter(text[at - 1]) && is_letter(text[at + 1]))
            break;
        depth += text[at] == '(';
        if (text[at] == ')' && !--depth)
            return at;
    }
    return 0;
}

/* How much source code follows the token: a failed assertion, or a call's arguments. */
static size_t code_length(const char *text, const struct token *token)
{
    const char *start = text + token->start;
    const char *after = text + token->end;
    if (starts_with(start, "GGML_ASSERT(") || starts_with(start, "GGML_ASSERT: "))
        return length_through(after, *after == '(' ? ") failed" : "");
    /* glibc puts the function's signature between the place and the assertion. */
    bool is_place = token->term == TERM_CODE && after[0] == ':' && is_digit(after[1]);
    if ((is_place && length_through(after, ": Assertion `")) ||
        (starts_with(start, "Assertion ") && is_one_of(after[1], QUOTES)))
        return length_through(after, "' failed");
    return token->term == TERM_CODE && *after == '(' ? arguments_length(after) : 0;
}

static bool is_among(const char *text, const struct token *token, const char *words)
{
    AUTO_FREE char *word = lower_case_copy(text + token->start, token->end - token->start);
    return contains_word(words, word);
}

static bool is_name_after(const char *text, const struct token *before, const struct token *token)
{
    const char *after = text + token->end;
    for (size_t at = token->start; at < token->end; at++)
        if ((unsigned char)text[at] >= 0x80)
            return false;
    bool has_colon = before->end + 2 == token->start && text[before->end] == ':';
    bool stands_alone = token->is_quoted ? is_one_of(*after, QUOTES) || is_wide_sign(after)
                                         : has_colon && (!*after || is_one_of(*after, ",\n"));
    return token->start - before->end <= strlen(": \\\"") &&
           is_among(text, before, stands_alone ? NAMING_WORDS : "named symbol");
}

static bool announces_data(const char *text, const struct tokens *tokens)
{
    const struct token *last = &tokens->items[tokens->count - 1];
    if (text[last->end] != ':')
        return false;
    /* "last read:" is nlohmann's JSON parser, and "at pos 12:" llama.cpp's for a model's answer. */
    const char *first = last->term == TERM_NUMBER      ? "pos"
                        : is_among(text, last, "read") ? "last"
                                                       : "";
    return is_among(text, last, WORDS_BEFORE_DATA) ||
           (tokens->count > 1 && is_among(text, last - 1, first));
}

static bool interrupts(const char *text, const struct token *before, const struct token *token)
{
    const char *start = text + token->start;
    if (before->term != TERM_WORD && before->term != TERM_FAILURE)
        return false;
    /* ggml's SYCL backend prints those words straight after the exception's own. */
    if (before->end == token->start)
        return !before->starts_clause && text[before->start] == lower_case(text[before->start]) &&
               !starts_with(start, "Exception caught");
    return !token->starts_clause && starts_like_ggml(start) && text[token->end] == ':';
}

/* Fills in what the signs and the words before the token say of it. */
static void place_token(struct reader *reader, struct token *token)
{
    const char *text = reader->text;
    const struct tokens *tokens = &reader->tokens;
    const struct token *before = tokens->count ? &tokens->items[tokens->count - 1] : NULL;
    size_t gap = before ? before->end : 0;
    bool opens_json = false;
    token->starts_clause = !before;
    for (size_t at = gap; at < token->start; at++) {
        token->starts_clause |= is_one_of(text[at], ":;,.!?=|{}\n\\" QUOTES);
        token->is_assigned |= text[at] == '=';
        opens_json |= is_one_of(text[at], "{[") && is_one_of(text[at + 1], "\\" QUOTES);
    }
    token->is_quoted = token->start > gap && (is_one_of(text[token->start - 1], QUOTES) ||
                                              (unsigned char)text[token->start - 1] >= 0x80);
    token->interrupts = before && interrupts(text, before, token);
    bool is_known = token->start >= reader->known_start && token->end <= reader->known_end;
    bool is_code = token->end <= reader->code_end;
    token->is_data = !is_code && ((opens_json && !is_among(text, token, KEYS_OF_ERRORS)) ||
                                  (before && announces_data(text, tokens)));
    bool is_key =
        text[token->end] == '=' && is_letter(text[token->start]) && token->term != TERM_FAILURE;
    if (is_code || is_key ||
        (!token->term && (is_known || (before && is_name_after(text, before, token)))))
        token->term = TERM_CODE;
}

struct tokens tokens_of(const char *text, size_t known_start, size_t known_end)
{
    struct reader reader = {.text = text, .known_start = known_start, .known_end = known_end};
    struct tokens *tokens = &reader.tokens;
    for (size_t at = 0; text[at];) {
        struct token token = {.start = at};
        if (!read_token(&reader, &token)) {
            bool is_escape = text[at] == '\\' && is_one_of(text[at + 1], "nt");
            at += is_wide_sign(text + at) ? 3 : 1 + (size_t)is_escape;
            continue;
        }
        place_token(&reader, &token);
        if (token.end > reader.code_end)
            reader.code_end = token.end + code_length(text, &token);
        if (tokens->count == tokens->capacity) {
            tokens->capacity = 2 * tokens->capacity + 16;
            tokens->items = must_resize(tokens->items, tokens->capacity, sizeof token);
        }
        tokens->items[tokens->count++] = token;
        at = token.end;
    }
    return reader.tokens;
}

void tokens_release(struct tokens *tokens)
{
    free(tokens->items);
}
