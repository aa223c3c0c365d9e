#include "render/page.h"

#include <string.h>

#include "base/shell.h"
#include "base/utf8.h"

#define LONGEST_QUOTED_LINE 300

static const struct {
    const char *colour, *mark, *ascii_mark;
} tones[] = {
    [TONE_GOOD] = {"32", "✓", "+"},  [TONE_WARNING] = {"33", "!", "!"},
    [TONE_ERROR] = {"31", "✗", "x"}, [TONE_NOTE] = {"2", "·", "-"},
    [TONE_STRONG] = {"1", " ", " "},
};

/* Characters without width are among them, as a CI system may skip those before a command. */
static bool steers_the_display(uint32_t character)
{
    return character < 0x20 || (character >= 0x7F && character < 0xA0) || character == 0xAD ||
           character == 0x61C || (character >= 0x200B && character <= 0x200F) ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2060 && character <= 0x2069) || character == 0xFEFF ||
           character == 0xFFFE || character == 0xFFFF;
}

/* GitHub Actions trims all of these from a line before it looks for a command. */
static bool is_space(uint32_t character)
{
    return character == '\t' || character == '\n' || character == 0xA0 || character == 0x1680 ||
           (character >= 0x2000 && character <= 0x200A) || character == 0x202F ||
           character == 0x205F || character == 0x3000;
}

char *harmless(const char *string, bool utf8)
{
    struct text safe = {0};
    for (size_t length = strlen(string), at = 0, size = 0; at < length; at += size) {
        uint32_t character = 0;
        size = utf8_decode(string + at, length - at, &character);
        if (is_space(character))
            text_add(&safe, " ");
        else if (character == '\r')
            text_add(&safe, "\\r");
        else if (steers_the_display(character))
            text_addf(&safe, character < 0x100 ? "\\x%02x" : "\\u%04x", character);
        else if (character >= 0x80 && (!utf8 || character == UTF8_REPLACEMENT))
            text_add(&safe, "?");
        else if (character == '[' && safe.length >= 2 && same(safe.data + safe.length - 2, "##"))
            text_add(&safe, " [");
        else
            text_add_bytes(&safe, string + at, size);
    }
    return text_take(&safe);
}

static bool is_shown_in_utf8(uint32_t character)
{
    return !is_space(character) && !steers_the_display(character) && character != UTF8_REPLACEMENT;
}

static bool is_shown_in_ascii(uint32_t character)
{
    return character < 0x80 && is_shown_in_utf8(character);
}

char *command_to_paste(const json_t *report, const json_t *fix, bool utf8)
{
    bool is_powershell = string_is(report, "facts.system.os", "windows");
    return (is_powershell ? powershell_respelt : posix_respelt)(
        get_string(fix, "command"), utf8 ? is_shown_in_utf8 : is_shown_in_ascii);
}

size_t length_within(const char *string, size_t most)
{
    size_t length = 0;
    while (length < most && string[length])
        length++;
    while (length && ((unsigned char)string[length] & 0xC0) == 0x80)
        length--;
    return length;
}

char *harmless_within(const char *string, size_t most)
{
    AUTO_FREE char *safe = harmless(string, true);
    if (strlen(safe) <= most)
        return must_copy(safe);
    return format("%.*s...", (int)length_within(safe, most - strlen("...")), safe);
}

static size_t columns_of(const char *string)
{
    size_t columns = 0;
    for (; *string; string++)
        columns += ((unsigned char)*string & 0xC0) != 0x80;
    return columns;
}

static bool line_is_blank(const struct page *page)
{
    const char *line = text_view(page->out) + page->out->length;
    while (line > text_view(page->out) && line[-1] == ' ')
        line--;
    return line == text_view(page->out) || line[-1] == '\n';
}

static void add_safe(struct page *page, const char *safe)
{
    /* GitHub Actions obeys a line that starts with "::", however far it is indented. */
    if (safe[strspn(safe, " ")] == ':' && line_is_blank(page))
        add_safe(page, "\\");
    text_add(page->out, safe);
    page->column += columns_of(safe);
}

static char *format_harmless(const struct page *page, const char *pattern, va_list arguments)
    PRINTF_LIKE(2, 0);

static char *format_harmless(const struct page *page, const char *pattern, va_list arguments)
{
    AUTO_TEXT struct text raw = {0};
    text_addv(&raw, pattern, arguments);
    return harmless(text_view(&raw), page->style->utf8);
}

void page_add(struct page *page, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    AUTO_FREE char *safe = format_harmless(page, pattern, arguments);
    va_end(arguments);
    add_safe(page, safe);
}

void page_add_toned(struct page *page, enum tone tone, const char *string)
{
    if (page->style->colour)
        text_addf(page->out, "\033[%sm", tones[tone].colour);
    page_add(page, "%s", string);
    if (page->style->colour)
        text_add(page->out, "\033[0m");
}

void page_mark(struct page *page, enum tone tone)
{
    page_add_toned(page, tone, page->style->utf8 ? tones[tone].mark : tones[tone].ascii_mark);
    add_safe(page, " ");
}

const char *page_separator(const struct page *page)
{
    return page->style->utf8 ? " · " : "; ";
}

void page_pad(struct page *page, size_t column, size_t least)
{
    for (size_t added = 0; page->column < column || added < least; added++)
        add_safe(page, " ");
}

void page_end_line(struct page *page)
{
    text_add(page->out, "\n");
    page->column = 0;
}

void page_paragraph(struct page *page, size_t indent, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    AUTO_FREE char *safe = format_harmless(page, pattern, arguments);
    va_end(arguments);
    AUTO_STRINGS struct strings words = strings_split(safe, " ");
    page_pad(page, indent, 0);
    for (size_t i = 0; i < words.count; i++) {
        if (i && page->column + 1 + columns_of(words.items[i]) > page->style->width) {
            page_end_line(page);
            page_pad(page, indent, 0);
        } else if (i) {
            add_safe(page, " ");
        }
        add_safe(page, words.items[i]);
    }
    page_end_line(page);
}

void page_quote(struct page *page, size_t indent, const char *lines, size_t most)
{
    AUTO_STRINGS struct strings list = strings_split(lines, "\n");
    for (size_t i = 0; i < list.count && i <= most; i++) {
        page_pad(page, indent, 0);
        page_add_toned(page, TONE_NOTE, "| ");
        if (i == most)
            page_add(page, "(%zu more lines)", list.count - most);
        else
            page_add(page, "%.*s%s", LONGEST_QUOTED_LINE, list.items[i],
                     strlen(list.items[i]) > LONGEST_QUOTED_LINE ? "..." : "");
        page_end_line(page);
    }
}
