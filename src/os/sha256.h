/* SHA-256, by a library that uses the processor's instructions for it. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define SHA256_BYTES 32

struct os_sha256;

/* Null if the system offers none. */
struct os_sha256 *os_sha256_begin(void);

void os_sha256_add(struct os_sha256 *hash, const void *bytes, size_t length);

/* Frees `hash`. */
void os_sha256_finish(struct os_sha256 *hash, uint8_t digest_ret[SHA256_BYTES]);
