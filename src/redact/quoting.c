/* Known words are not enough, since a prompt about programming has no others. A clause must also
 * say that something failed, or be short. */
#include "redact/quoting.h"

#include <string.h>

#include "redact/scan.h"
#include "redact/tokens.h"

/* Words in a row of clauses that name no failure: within a message, and before its known part. */
#define MOST_NEUTRAL_WORDS 6
#define MOST_LEADING_WORDS 2
/* As in "the requested size is not". */
#define MOST_WORDS_BEFORE_FAILURE 4
/* A date and a time have one space between them; a telephone's or a card's number has more. */
#define MOST_GAPS_BETWEEN_NUMBERS 1
#define PLACEHOLDER "<text>"

/* "ggml_cuda_init:", "main.cpp:12:" or "error:". */
static bool is_label(const char *text, const struct token *token)
{
    return text[token->end] == ':' && (token->term == TERM_CODE || token->term == TERM_FAILURE);
}

/* The first token to keep of those before `known`, which is the first that was recognised. */
static size_t first_kept(const char *text, const struct tokens *tokens, size_t known,
                         bool follows_text)
{
    size_t first = 0;
    size_t words = 0;
    size_t gaps = 0;
    enum { UNDECIDED, IN_MESSAGE, IN_TEXT } state = UNDECIDED;
    for (size_t i = 0; i < known; i++) {
        const struct token *token = &tokens->items[i];
        state = token->interrupts ? IN_TEXT : state;
        words += token->term == TERM_WORD;
        gaps += i && token->term == TERM_NUMBER && token[-1].term == TERM_NUMBER &&
                !token->starts_clause;
        bool is_rambling = words > MOST_WORDS_BEFORE_FAILURE || gaps > MOST_GAPS_BETWEEN_NUMBERS;
        if (!token->term || (state == UNDECIDED && is_rambling)) {
            state = IN_TEXT;
        } else if (state != IN_MESSAGE && is_label(text, token)) {
            /* "CUDA error:" has a word before its label. */
            bool is_failure = token->term == TERM_FAILURE;
            bool has_text_before =
                follows_text ? i > is_failure : !is_failure && words > MOST_LEADING_WORDS;
            first = state == IN_TEXT || has_text_before ? i : 0;
            state = IN_MESSAGE;
        } else if (state == UNDECIDED && token->term == TERM_FAILURE && !(follows_text && i)) {
            state = IN_MESSAGE;
        }
    }
    if (known < tokens->count && tokens->items[known].interrupts)
        return known;
    bool is_brief = state == UNDECIDED && !follows_text && words <= MOST_LEADING_WORDS;
    return state == IN_MESSAGE || is_brief ? first : known;
}

struct clause {
    size_t end; /* the token after it, or its first that is unknown */
    size_t words;
    bool is_whole, names_failure, has_code;
};

static struct clause read_clause(const struct tokens *tokens, size_t first)
{
    struct clause clause = {.end = first, .is_whole = true};
    for (; clause.end < tokens->count; clause.end++) {
        const struct token *token = &tokens->items[clause.end];
        if (clause.end > first && token->starts_clause)
            break;
        if (!token->term) {
            clause.is_whole = false;
            break;
        }
        clause.words += token->term == TERM_WORD;
        clause.names_failure |= token->term == TERM_FAILURE;
        clause.has_code |= token->term == TERM_CODE;
    }
    return clause;
}

/* The 12 of "main.cpp:12" or "n_ctx=12". */
static bool is_number_of_code(const struct tokens *tokens, size_t at)
{
    const struct token *token = &tokens->items[at];
    return at && token->term == TERM_NUMBER && token[-1].term == TERM_CODE &&
           token[-1].end + 1 == token->start;
}

/* The token after the last to keep, reading on from `first`. Those that start before `known_end`
 * were recognised. Neutral clauses before an unknown word may be the start of the same text, so
 * they go with it. */
static size_t end_of_kept(const struct tokens *tokens, size_t first, size_t known_end)
{
    size_t kept = first;
    size_t neutral_words = 0;
    for (size_t at = first; at < tokens->count;) {
        const struct token *token = &tokens->items[at];
        bool is_known = token->start < known_end;
        if (token->is_data && !is_known)
            return at;
        if (kept == at && is_number_of_code(tokens, at))
            kept++;
        struct clause clause = read_clause(tokens, at);
        bool is_telling = clause.names_failure || is_known;
        neutral_words = is_telling ? 0 : (token->is_assigned ? 0 : neutral_words) + clause.words;
        bool is_quotation = token->is_quoted && !token->is_assigned && !is_telling &&
                            !clause.has_code && clause.words > 1;
        if (neutral_words > MOST_NEUTRAL_WORDS || is_quotation)
            return kept;
        if (is_telling || (!neutral_words && clause.has_code && clause.is_whole))
            kept = clause.end;
        /* The recognised words may end inside a token. */
        bool is_cut = !clause.is_whole && tokens->items[clause.end].start < known_end;
        if (!clause.is_whole)
            return is_cut ? clause.end : kept;
        at = clause.end;
    }
    return tokens->count;
}

/* `text` from the token `first` up to the token `end`, and at least up to `least`. */
static char *excerpt(const char *text, const struct tokens *tokens, size_t first, size_t end,
                     size_t least)
{
    size_t from = !first ? 0 : first < tokens->count ? tokens->items[first].start : strlen(text);
    size_t to = end == tokens->count ? strlen(text)
                : end > first        ? tokens->items[end - 1].end
                                     : from;
    to = to < least ? least : to;
    while (to > from && is_one_of(text[to], "'\")]:;,.!="))
        to++;
    while (to > from && end < tokens->count && text[to - 1] == ' ')
        to--;
    struct text out = {0};
    text_add(&out, first ? PLACEHOLDER : "");
    if (to > from)
        text_add_item(&out, " ", "%.*s", (int)(to - from), text + from);
    if (end < tokens->count && (to > from || !first))
        text_add_item(&out, " ", PLACEHOLDER);
    return text_take(&out);
}

char *quotable_message(const char *message)
{
    AUTO_TOKENS struct tokens tokens = tokens_of(message, 0, 0);
    /* glibc starts a failed assertion with the program's name. */
    if (tokens.count > 1 && is_label(message, &tokens.items[1]) &&
        starts_with(message + tokens.items[0].end, ": ") && contains(message, ": Assertion `"))
        tokens.items[0].term = TERM_CODE;
    return excerpt(message, &tokens, 0, end_of_kept(&tokens, 0, 0), 0);
}

char *quotable_line(const char *line, const char *match, bool follows_text)
{
    const char *found = *match ? strstr(line, match) : NULL;
    if (!found && !follows_text)
        return quotable_message(line);
    size_t start = found ? (size_t)(found - line) + strspn(match, " ") : strlen(line);
    size_t end = found ? (size_t)(found - line) + strlen(match) : start;
    AUTO_TOKENS struct tokens tokens = tokens_of(line, start, end);
    size_t known = 0;
    bool is_in_data = false;
    for (; known < tokens.count && tokens.items[known].end <= start; known++)
        is_in_data |= tokens.items[known].is_data;
    /* A client that asks about an error quotes its message. */
    bool is_in_word =
        known < tokens.count && !tokens.items[known].term && tokens.items[known].start < start;
    if (is_in_data && !found)
        return must_copy(PLACEHOLDER);
    if (is_in_data || is_in_word)
        return format(PLACEHOLDER " %.*s " PLACEHOLDER, (int)(end - start), line + start);
    size_t first = first_kept(line, &tokens, known, follows_text);
    return excerpt(line, &tokens, first, end_of_kept(&tokens, known, end), found ? end : 0);
}
