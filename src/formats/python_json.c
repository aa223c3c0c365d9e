#include "formats/python_json.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define ESCAPE_LENGTH 6 /* \uXXXX */
#define BETWEEN_VALUES " \t\r\n,:[]{}"

/* The UTF-16 unit of the \u escape at the start of the text, or -1. */
static long escaped_unit(const char *text)
{
    char digits[5] = "";
    if (starts_with(text, "\\u"))
        strncat(digits, text + 2, 4);
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? strtol(digits, NULL, 16) : -1;
}

static bool is_first_half(long unit)
{
    return unit >= 0xD800 && unit < 0xDC00;
}

static bool is_second_half(long unit)
{
    return unit >= 0xDC00 && unit < 0xE000;
}

/* These add the standard form of what the text starts with, and return what follows it. */
static const char *add_escape(struct text *out, const char *text)
{
    long unit = escaped_unit(text);
    bool is_pair = is_first_half(unit) && is_second_half(escaped_unit(text + ESCAPE_LENGTH));
    if (!is_pair && (unit == 0 || is_first_half(unit) || is_second_half(unit))) {
        text_add(out, "\\ufffd");
        return text + ESCAPE_LENGTH;
    }
    size_t length = is_pair ? 2 * ESCAPE_LENGTH : 1 + (text[1] != '\0');
    text_add_bytes(out, text, length);
    return text + length;
}

static const char *add_string(struct text *out, const char *text)
{
    text_add_bytes(out, text++, 1);
    for (;;) {
        size_t plain = strcspn(text, "\"\\");
        text_add_bytes(out, text, plain + (text[plain] == '"'));
        if (text[plain] != '\\')
            return text + plain + (text[plain] == '"');
        text = add_escape(out, text + plain);
    }
}

static const char *add_word(struct text *out, const char *text)
{
    size_t length = strcspn(text, BETWEEN_VALUES "\"");
    AUTO_FREE char *word = must_copy_bytes(text, length);
    char *end = NULL;
    errno = 0;
    long long integer = strtoll(word, &end, 10);
    if (!*end && errno == ERANGE)
        text_addf(out, "%lld", integer);
    else if (contains_word("NaN Infinity -Infinity", word) ||
             (strspn(word, "0123456789+-.eE") == length && fabs(strtod(word, &end)) == HUGE_VAL &&
              !*end))
        text_add(out, "null");
    else
        text_add(out, word);
    return text + length;
}

json_t *python_json_parse(const char *text, size_t length, json_error_t *error)
{
    const char *end = text + length;
    AUTO_TEXT struct text standard = {0};
    text += starts_with(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    while (text < end) {
        if (*text == '"')
            text = add_string(&standard, text);
        else if (*text && !strchr(BETWEEN_VALUES, *text))
            text = add_word(&standard, text);
        else
            text_add_bytes(&standard, text++, 1);
    }
    return json_loadb(text_view(&standard), standard.length, 0, error);
}
