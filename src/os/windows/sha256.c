#include "os/sha256.h"

#include "os/windows/win32.h"

#include <bcrypt.h>

struct os_sha256 {
    BCRYPT_ALG_HANDLE algorithm;
    BCRYPT_HASH_HANDLE state;
};

struct os_sha256 *os_sha256_begin(void)
{
    struct os_sha256 *hash = must_alloc(1, sizeof *hash);
    if (BCryptOpenAlgorithmProvider(&hash->algorithm, BCRYPT_SHA256_ALGORITHM, NULL, 0) == 0) {
        if (BCryptCreateHash(hash->algorithm, &hash->state, NULL, 0, NULL, 0, 0) == 0)
            return hash;
        BCryptCloseAlgorithmProvider(hash->algorithm, 0);
    }
    free(hash);
    return NULL;
}

void os_sha256_add(struct os_sha256 *hash, const void *bytes, size_t length)
{
    BCryptHashData(hash->state, (UCHAR *)bytes, (ULONG)length, 0);
}

void os_sha256_finish(struct os_sha256 *hash, uint8_t digest_ret[SHA256_BYTES])
{
    BCryptFinishHash(hash->state, digest_ret, SHA256_BYTES, 0);
    BCryptDestroyHash(hash->state);
    BCryptCloseAlgorithmProvider(hash->algorithm, 0);
    free(hash);
}
