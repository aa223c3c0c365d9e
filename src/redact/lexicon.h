/* The words and shapes that error messages are made of. What is none of them may be a person's
 * text. */
#pragma once

#include "base/text.h"

enum term {
    TERM_UNKNOWN,
    TERM_WORD,    /* of messages, and of people too */
    TERM_FAILURE, /* a word that says that something went wrong */
    TERM_NUMBER,
    TERM_CODE, /* an identifier, an option or a file */
};

/* Of a stretch of text without spaces. */
enum term term_of(const char *text, size_t length);

/* Whether it is a listed word as it stands, in any letter case. */
bool is_listed_word(const char *text, size_t length);

/* By its ending, as main.cpp and libcuda.so.1 are. */
bool is_file_name(const char *text, size_t length);

/* Whether an absolute path, a URL or a path from the home or the current folder starts here. */
bool starts_as_path(const char *text);

/* That of the <user-1> or ${HOME} at the start of the text, or 0. */
size_t placeholder_length(const char *text);
