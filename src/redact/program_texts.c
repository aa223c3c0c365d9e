#include "redact/redactor.h"

#include <string.h>

#include "redact/quoting.h"

/* A run has five failures at most, each with three texts. */
#define MOST_TEXTS 64
/* An earlier release redacted each copy of a text by itself, so only their starts agree. */
#define TELLING_START 16

static char *quotable_lines(const char *lines)
{
    struct text out = {0};
    AUTO_STRINGS struct strings list = strings_split(lines, "\n");
    FOR_EACH_STRING (line, list) {
        AUTO_FREE char *quotable = quotable_message(line);
        text_add_item(&out, "\n", "%s", quotable);
    }
    return text_take(&out);
}

static void add_text(struct redactor *redactor, json_t *texts, const char *text,
                     char *(*quote)(const char *))
{
    if (!*text || json_object_get(texts, text) || json_object_size(texts) == MOST_TEXTS)
        return;
    AUTO_FREE char *redacted = redactor_redact(redactor, text, false);
    AUTO_FREE char *quotable = quote(redacted);
    if (contains(quotable, "<text>"))
        set(texts, text, new_string(quotable));
}

json_t *program_texts_of(struct redactor *redactor, const json_t *report)
{
    json_t *texts = json_object();
    json_auto_t *endings = json_array();
    json_array_extend(endings, get(report, "facts.program.failures"));
    json_array_append(endings, get(report, "facts.program.last"));
    FOR_EACH (ending, endings) {
        add_text(redactor, texts, get_string(ending, "exception.message"), quotable_message);
        add_text(redactor, texts, get_string(ending, "last_words"), quotable_message);
        add_text(redactor, texts, get_string(ending, "log"), quotable_lines);
    }
    return texts;
}

char *program_texts_redact(struct redactor *redactor, const json_t *texts, const char *string)
{
    const json_t *whole = json_object_get(texts, string);
    if (whole)
        return must_copy(string_of(whole));
    /* A sentence of evidence quotes one text at most. */
    const char *quoted = json_object_size(texts) ? strchr(string, '"') : NULL;
    for (; quoted; quoted = strchr(quoted + 1, '"')) {
        const char *best = NULL;
        size_t longest = 0;
        FOR_EACH_MEMBER (text, quotable, texts) {
            size_t common = 0;
            while (text[common] && text[common] == quoted[1 + common])
                common++;
            bool is_whole = !text[common] && quoted[1 + common] == '"';
            if (common > longest && (is_whole || common >= TELLING_START)) {
                best = text;
                longest = common;
            }
        }
        if (!best)
            continue;
        AUTO_FREE char *start = must_copy_bytes(string, (size_t)(quoted - string));
        AUTO_FREE char *before = redactor_redact(redactor, start, false);
        const char *end = strrchr(quoted + longest, '"');
        bool is_whole = !best[longest] && end == quoted + 1 + longest;
        AUTO_FREE char *after = redactor_redact(redactor, is_whole ? end : "\".", false);
        return format("%s\"%s%s", before, string_of(json_object_get(texts, best)), after);
    }
    return NULL;
}
