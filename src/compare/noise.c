#include "compare/noise.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

#define HOME_MARK "${HOME}"

/* In a shape, % is a hex digit, # a run of digits, and ? a letter or digit. None starts with the
 * last two, and each has one of - : < and /. */
static const struct {
    const char *shape, *stand_in;
} noises[] = {
    {"%%%%%%%%-%%%%-%%%%-%%%%-%%%%%%%%%%%%", "(uuid)"},
    /* Redaction numbers what it hides in the order in which it comes. */
    {"<uuid-#>", "(uuid)"},
    {"<serial-#>", "<serial>"},
    {"<address-#>", "<address>"},
    {"<user-#>", "<user>"},
    {"%%%%:%%:%%.#", "(PCI address)"},
    {"pci-%%%%_%%_%%_#", "pci-(PCI address)"},
    {"/tmp/doctor-??????", "/tmp/(scratch)"},
    {"/tmp.??????????", "/(scratch)"},
    {"/.mount_????????????", "/(scratch)"},
    {"/tmp/ollama#", "/tmp/(scratch)"},
    {"/proc/#", "/proc/(pid)"},
    {"/fd/#", "/fd/(number)"},
};

/* The length of the text that fits the shape, or 0. */
static size_t fit(const char *shape, const char *text)
{
    const char *at = text;
    for (; *shape; shape++) {
        unsigned char character = (unsigned char)*at;
        bool fits = *shape == '%'   ? isxdigit(character)
                    : *shape == '#' ? isdigit(character)
                    : *shape == '?' ? isalnum(character)
                                    : *shape == *at;
        if (!fits)
            return 0;
        at += *shape == '#' ? strspn(at, "0123456789") : 1;
    }
    return isalnum((unsigned char)*at) ? 0 : (size_t)(at - text);
}

char *without_noise(const char *text)
{
    if (!strpbrk(text, "-:</"))
        return must_copy(text);
    struct text steady = {0};
    const char *kept = text;
    for (const char *at = text; *at; at++) {
        bool in_word = at > text && isalnum((unsigned char)at[-1]) && isalnum((unsigned char)*at);
        for (size_t i = 0, length = 0; !in_word && !length && i < COUNT_OF(noises); i++) {
            char first = *noises[i].shape;
            length = first == *at || first == '%' ? fit(noises[i].shape, at) : 0;
            if (length) {
                text_addf(&steady, "%.*s%s", (int)(at - kept), kept, noises[i].stand_in);
                kept = at + length;
                at = kept - 1;
            }
        }
    }
    text_add(&steady, kept);
    return text_take(&steady);
}

/* That of ${HOME}, ${USER} or a word such as <user>, or 0. */
static size_t mark_length(const char *text)
{
    if (starts_with(text, HOME_MARK) || starts_with(text, "${USER}"))
        return strlen(HOME_MARK);
    size_t word = *text == '<' ? strspn(text + 1, "abcdefghijklmnopqrstuvwxyz-0123456789") : 0;
    return word && text[word + 1] == '>' ? word + 2 : 0;
}

static const char *next_mark(const char *text)
{
    while (*(text += strcspn(text, "$<")) && !mark_length(text))
        text++;
    return text;
}

static bool could_stand_for(const char *mark, const char *start, const char *end)
{
    AUTO_FREE char *hidden = must_copy_bytes(start, (size_t)(end - start));
    if (!starts_with(mark, HOME_MARK))
        return *hidden;
    return !strchr(hidden + (strlen(hidden) < 2 ? 0 : 2), ':') &&
           (same(hidden, "/root") || same(hidden, HOME_MARK) ||
            contains_ignoring_case(hidden, "home") || contains_ignoring_case(hidden, "users"));
}

bool could_be_redaction_of(const char *redacted, const char *plain)
{
    const char *mark = next_mark(redacted);
    if (!*mark || strncmp(redacted, plain, (size_t)(mark - redacted)) != 0)
        return false;
    for (plain += mark - redacted; *mark;) {
        const char *after = mark + mark_length(mark);
        const char *next = next_mark(after);
        AUTO_FREE char *literal = must_copy_bytes(after, (size_t)(next - after));
        const char *end = !*plain                     ? NULL
                          : *next                     ? strstr(plain + 1, literal)
                          : ends_with(plain, literal) ? plain + strlen(plain) - strlen(literal)
                                                      : NULL;
        if (!end || !could_stand_for(mark, plain, end))
            return false;
        plain = end + strlen(literal);
        mark = next;
    }
    return true;
}
