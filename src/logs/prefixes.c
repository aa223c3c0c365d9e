#include "logs/prefixes.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

#define BLANKS " \t"
#define WORDS_BEFORE_TIME 4

static const char *next_word(const char *word)
{
    word += strcspn(word, BLANKS);
    return word + strspn(word, BLANKS);
}

/* In `shape`, 9 is any digit. */
static bool starts_like(const char *text, const char *shape)
{
    for (; *shape; shape++, text++)
        if (*shape == '9' ? !isdigit((unsigned char)*text) : *text != *shape)
            return false;
    return true;
}

static bool word_ends_with(const char *word, const char *suffix)
{
    size_t length = strcspn(word, BLANKS);
    return length >= strlen(suffix) && starts_with(word + length - strlen(suffix), suffix);
}

/* The journal follows a time with "host unit[pid]:", perhaps after a time zone. */
static const char *skip_origin(const char *text, const char **host_ret)
{
    text += strspn(text, BLANKS);
    const char *host = text;
    for (int i = 0; i < 2 && !word_ends_with(host, ":"); i++) {
        const char *unit = next_word(host);
        bool is_known = starts_with(unit, "kernel:") || starts_with(unit, "ollama:") ||
                        starts_with(unit, "llama-server:");
        if (is_known || word_ends_with(unit, "]:")) {
            *host_ret = host;
            return next_word(unit);
        }
        if (host[strspn(host, "ABCDEFGHIJKLMNOPQRSTUVWXYZ+-0123456789")] != ' ')
            break;
        host = unit;
    }
    return text;
}

static const char *skip_time(const char *text, const char **host_ret)
{
    const char *word = text;
    for (int i = 0; i < WORDS_BEFORE_TIME && !word_ends_with(word, ":"); i++) {
        const char *digits = word + (*word == '[');
        if (starts_like(digits, "99:99:99") || starts_like(digits, "9999-99-99T99:99") ||
            (!i && starts_like(digits, "9999999999.999")))
            return skip_origin(next_word(word), host_ret);
        word = next_word(word);
    }
    /* `gh run view --log` starts with the job and the step. */
    for (const char *tab = strchr(text, '\t'); tab; tab = strchr(tab + 1, '\t'))
        if (starts_like(tab + 1, "9999-99-99T"))
            return tab + 1;
    return text;
}

static const char *skip_one(const char *text, const char **host_ret)
{
    static const char *const words[] = {"time=", "level=", "source=", "[pod/"};
    static const char *const marks[] = {">", "##[error]", "stdout F ", "stderr F "};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (starts_with(text, words[i]))
            return next_word(text);
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (starts_with(text, marks[i]))
            return text + strlen(marks[i]);
    const char *second = next_word(text);
    /* llama.cpp's time and level. */
    if (starts_like(text + strspn(text, "0123456789"), ".99.999.999 "))
        return *second && strchr("IWED", *second) && second[1] == ' ' ? next_word(second) : second;
    if ((starts_with(second, "| ") && *text != '|') ||
        (starts_with(second, ": ") && word_ends_with(text, ".exe")))
        return next_word(second);
    size_t seconds = *text == '[' ? strspn(text + 1, " 0123456789.") : 0;
    if (seconds && text[seconds + 1] == ']' && memchr(text, '.', seconds + 1))
        return skip_origin(text + seconds + 2, host_ret);
    return *text == '`' ? text + strspn(text, "`") : skip_time(text, host_ret);
}

char *without_prefixes(const char *line, const char **host_ret)
{
    for (const char *before = NULL; line != before;) {
        before = line;
        line = skip_one(line + strspn(line, BLANKS), host_ret);
    }
    char *bare = trim(must_copy(line));
    for (size_t length = strlen(bare); length && bare[length - 1] == '`';)
        bare[--length] = '\0';
    return bare;
}
