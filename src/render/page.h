/* Laying out plain text. Whatever passes through here is made harmless: it cannot move the cursor,
 * start a line, or form a CI system's command. */
#pragma once

#include "render/render.h"

enum tone { TONE_GOOD, TONE_WARNING, TONE_ERROR, TONE_NOTE, TONE_STRONG };

struct page {
    struct text *out;
    const struct style *style;
    size_t column;
};

void page_add(struct page *page, const char *pattern, ...) PRINTF_LIKE(2, 3);
void page_add_toned(struct page *page, enum tone tone, const char *string);
/* A tick, cross or the like, and a space. */
void page_mark(struct page *page, enum tone tone);
/* A dot between two items on a line. */
const char *page_separator(const struct page *page);
/* Adds spaces up to `column`, and at least `least`. */
void page_pad(struct page *page, size_t column, size_t least);
void page_end_line(struct page *page);
/* Adds words from the current column, wrapping to `indent`, and ends the line. */
void page_paragraph(struct page *page, size_t indent, const char *pattern, ...) PRINTF_LIKE(3, 4);
/* Lines that another program printed, at most `most` of them. */
void page_quote(struct page *page, size_t indent, const char *lines, size_t most);

/* `string` as page_add() would write it. The caller frees it. */
char *harmless(const char *string, bool utf8);

/* The same in UTF-8, ending in "..." where it would be longer than `most` bytes. */
char *harmless_within(const char *string, size_t most);

/* The fix's command, with its shell's escapes for the characters that harmless() would change. The
 * caller frees it. */
char *command_to_paste(const json_t *report, const json_t *fix, bool utf8);

/* The length of the longest start of valid UTF-8 that has at most `most` bytes. */
size_t length_within(const char *string, size_t most);
