#include "os/sha256.h"

#include <nettle/sha2.h>
#include <nettle/version.h>

#include "base/memory.h"

struct os_sha256 {
    struct sha256_ctx state;
};

struct os_sha256 *os_sha256_begin(void)
{
    struct os_sha256 *hash = must_alloc(1, sizeof *hash);
    sha256_init(&hash->state);
    return hash;
}

void os_sha256_add(struct os_sha256 *hash, const void *bytes, size_t length)
{
    sha256_update(&hash->state, length, bytes);
}

void os_sha256_finish(struct os_sha256 *hash, uint8_t digest_ret[SHA256_BYTES])
{
#if NETTLE_VERSION_MAJOR < 4
    sha256_digest(&hash->state, SHA256_BYTES, digest_ret);
#else
    sha256_digest(&hash->state, digest_ret);
#endif
    free(hash);
}
