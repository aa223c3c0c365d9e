/* The SHA-256 that a file's name says it has. */
#pragma once

#include "os/sha256.h"

#include <stdbool.h>

#define SHA256_DIGITS ((size_t)2 * SHA256_BYTES)

struct named_checksum {
    char digits[SHA256_DIGITS + 1]; /* in lower case; empty if there is none */
    /* The name or its folder says what the digits are. Others may be the hash of something else. */
    bool is_declared;
};

/* From the file's own name, or that of a link's target. */
struct named_checksum checksum_in_name(const char *path);
