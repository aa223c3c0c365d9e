/* A message, cut into terms and clauses. */
#pragma once

#include "redact/lexicon.h"

struct token {
    size_t start, end;
    enum term term;
    bool starts_clause;
    bool is_quoted;   /* a quotation mark opens just before it */
    bool interrupts;  /* it starts a message in the middle of a sentence */
    bool is_assigned; /* it follows = */
    bool is_data;     /* the words before it announce the program's input, or it starts JSON */
};

struct tokens {
    struct token *items;
    size_t count, capacity;
};

/* `known` is the stretch in which a message was recognised, and may be empty. Before it, words are
 * parted from the code that runs into them. */
struct tokens tokens_of(const char *text, size_t known_start, size_t known_end);

void tokens_release(struct tokens *tokens);
#define AUTO_TOKENS __attribute__((cleanup(tokens_release)))
