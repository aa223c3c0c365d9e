/* Reports record whole families of variables, such as GGML_*, and anybody may add to those. The
 * value of one is shown only if it has the shape of a setting. */
#include <string.h>

#include "knowledge/variables.h"
#include "redact/lexicon.h"
#include "redact/redactor.h"

#define BETWEEN_ITEMS " ,;:=*~!+|()[]{}"
#define MOST_WORDS 6
#define WORDS_OF_NETWORK                                                                           \
    "RPC HOST HOSTS HOSTNAME SERVER SERVERS NODE NODES PEER PEERS ADDR ADDRESS ENDPOINT "          \
    "ENDPOINTS URL MASTER WORKER WORKERS REMOTE USER"
/* The last word of a variable that names files, or a device by a part of its name. */
#define WORDS_OF_NAMES "PATH DIR FILE FILES FILENAMES VENDORS PLATFORM DEVICE"
#define NUMBERED_THINGS "gfx sm avx sse fp bf f q v cuda rocm sycl vulkan opencl htp mlx"

static bool is_plain_part(const char *part, bool allows_words)
{
    size_t length = strlen(part);
    enum term term = term_of(part, length);
    if (!part[strspn(part, "0123456789.")] || is_plain_setting(part, length))
        return true;
    size_t letters = strcspn(part, "0123456789");
    AUTO_FREE char *stem = lower_case_copy(part, letters);
    return allows_words && (is_listed_word(part, length) || (!part[letters] && term) ||
                            (term && !letters) || (term && contains_word(NUMBERED_THINGS, stem)));
}

static bool is_plain_item(const char *item, bool allows_words)
{
    size_t length = strlen(item);
    bool is_constant = *item != lower_case(*item) && strchr(item, '_');
    if (placeholder_length(item) == length || starts_as_path(item) ||
        (allows_words && (is_constant || is_file_name(item, length))))
        return true;
    AUTO_STRINGS struct strings parts = strings_split(item, "-_");
    FOR_EACH_STRING (part, parts)
        if (!is_plain_part(part, allows_words))
            return false;
    return true;
}

/* //host/share, \\host\share or host:/folder */
static bool is_on_another_machine(const char *value)
{
    return starts_with(value, "//") || starts_with(value, "\\\\") ||
           (!starts_as_path(value) && contains(value, ":/") && !contains(value, "://"));
}

bool is_private_value(const char *name, const char *value)
{
    const struct known_variable *known = *name != lower_case(*name) ? known_variable(name) : NULL;
    if (!known || !ends_with(known->pattern, "*") || starts_with(value, "${"))
        return false;
    if (is_on_another_machine(value))
        return true;
    if (starts_as_path(value) && !contains(value, "://"))
        return false;
    AUTO_STRINGS struct strings words = strings_split(name, "_");
    bool is_of_network = false;
    FOR_EACH_STRING (word, words)
        is_of_network |= contains_word(WORDS_OF_NETWORK, word);
    if (!is_of_network && contains_word(WORDS_OF_NAMES, words.items[words.count - 1]))
        return false;
    AUTO_STRINGS struct strings phrases = strings_split(value, " ");
    AUTO_STRINGS struct strings items = strings_split(value, BETWEEN_ITEMS);
    FOR_EACH_STRING (item, items)
        if (!is_plain_item(item, !is_of_network))
            return true;
    return phrases.count > MOST_WORDS;
}

static size_t value_length(const char *value, char quote)
{
    size_t length = 0;
    while (value[length] && value[length] != '\n' &&
           (quote ? value[length] != quote : !is_one_of(value[length], " \t\r\"'`")))
        length++;
    while (!quote && length && is_one_of(value[length - 1], ",;:.)"))
        length--;
    return length;
}

void find_private_values(struct scan *scan)
{
    for (size_t at = 0; at < scan->length; at++) {
        const char *text = scan->text + at;
        size_t length = run_length(text, "_", SIZE_MAX);
        at += length;
        /* A finding's evidence says: NAME is "value". */
        bool is_sentence = starts_with(text + length, " is \"");
        if (*text == lower_case(*text) || (text[length] != '=' && !is_sentence))
            continue;
        AUTO_FREE char *name = must_copy_bytes(text, length);
        if (!known_variable(name))
            continue;
        const char *start = text + length + (is_sentence ? strlen(" is ") : 1);
        char quote = *(is_one_of(*start, "'\"") ? start++ : "");
        const char *end = is_sentence ? strrchr(start, '"') : NULL;
        AUTO_FREE char *value =
            must_copy_bytes(start, end ? (size_t)(end - start) : value_length(start, quote));
        at = (size_t)(start - scan->text);
        if (is_private_value(name, value))
            scan_hide(scan, at, strlen(value), HIDDEN_TEXT);
        at += strlen(value);
    }
}
