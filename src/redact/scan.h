/* A text, and the stretches of it that must be hidden. */
#pragma once

#include "base/text.h"

enum hidden {
    HIDDEN_HOME,
    HIDDEN_USER,
    HIDDEN_HOST,
    HIDDEN_UUID,
    HIDDEN_SERIAL,
    HIDDEN_ADDRESS,
    HIDDEN_EMAIL,
    HIDDEN_SECRET,
    HIDDEN_PROMPT,
    HIDDEN_TEXT, /* that is not known to be safe */
};

struct span {
    size_t start, end;
    enum hidden kind;
};

struct scan {
    const char *text;
    size_t length;
    bool is_version; /* so four numbers in it are no address */
    struct span *spans;
    size_t count, capacity;
};

struct scan scan_of(const char *text);
void scan_release(struct scan *scan);
#define AUTO_SCAN __attribute__((cleanup(scan_release)))

void scan_hide(struct scan *scan, size_t start, size_t length, enum hidden kind);

/* Orders the spans and leaves none that overlap. The outer of two wins, and two that cross become
 * one secret. */
void scan_settle(struct scan *scan);

/* The character `distance` before `at`, or NUL. */
static inline char scan_before(const struct scan *scan, size_t at, size_t distance)
{
    return *(distance <= at ? scan->text + at - distance : "");
}

/* Whether no letter or digit precedes, other than the end of a colour code or of an escape. */
bool scan_starts_word(const struct scan *scan, size_t at);

#define WORD_SIZE 24

/* Copies the word that ends a few signs or spaces before `at` on the same line, in lower case, and
 * returns where it starts. The copy is empty if there is none. */
size_t scan_word_before(const struct scan *scan, size_t at, char word_ret[WORD_SIZE]);

static inline char lower_case(char character)
{
    return (char)(character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character);
}

/* Bytes beyond ASCII are not letters here. */
static inline bool is_letter(char character)
{
    return lower_case(character) >= 'a' && lower_case(character) <= 'z';
}

static inline bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static inline bool is_alphanumeric(char character)
{
    return is_letter(character) || is_digit(character);
}

/* False for NUL. */
static inline bool is_one_of(char character, const char *set)
{
    while (*set && *set != character)
        set++;
    return *set != '\0';
}

/* The caller frees it. */
char *lower_case_copy(const char *text, size_t length);
/* `prefix` is in lower case, and `text` in any. */
bool starts_like(const char *text, const char *prefix);
/* How many characters at the start are letters, digits or among `others`, up to `most`. */
size_t run_length(const char *text, const char *others, size_t most);
