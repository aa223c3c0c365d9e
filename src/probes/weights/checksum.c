#include "probes/weights/checksum.h"

#include <ctype.h>
#include <string.h>

#include "os/files.h"

#define MOST_LINKS 40

/* ollama's are "sha256-DIGITS", Hugging Face's "blobs/DIGITS", and an OCI store's "sha256/DIGITS".
 */
static struct named_checksum checksum_of(const char *path)
{
    struct named_checksum checksum = {0};
    const char *name = base_name(path);
    bool has_prefix = starts_with(name, "sha256-") || starts_with(name, "sha256:");
    name += has_prefix ? strlen("sha256-") : 0;
    if (strspn(name, "0123456789abcdefABCDEF") != SHA256_DIGITS)
        return checksum;
    const char *ending = name + SHA256_DIGITS;
    if (*ending && !contains_word(".gguf .safetensors .bin -partial .incomplete", ending))
        return checksum;
    for (size_t i = 0; i < SHA256_DIGITS; i++)
        checksum.digits[i] = (char)tolower((unsigned char)name[i]);
    AUTO_FREE char *folder = folder_of(path);
    checksum.is_declared = has_prefix || contains_word("blobs sha256", base_name(folder));
    return checksum;
}

struct named_checksum checksum_in_name(const char *path)
{
    struct named_checksum found = {0};
    AUTO_FREE char *link = os_tidy_path(path);
    for (int i = 0; link && i < MOST_LINKS && !found.is_declared; i++) {
        struct named_checksum own = checksum_of(link);
        found = *own.digits ? own : found;
        AUTO_FREE char *target = os_link_target(link);
        if (!target)
            break;
        AUTO_FREE char *folder = folder_of(link);
        AUTO_FREE char *next =
            is_absolute_path(target) ? must_copy(target) : format("%s/%s", folder, target);
        free(link);
        link = os_tidy_path(next);
    }
    return found;
}
